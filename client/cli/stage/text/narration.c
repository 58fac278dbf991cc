#include "text/narration.h"

#include "text/drawing.h"

#include <inttypes.h>

const char *cue_name(CofferCue cue) {
    return cue == COFFER_CUE_EQUIP ? "equip" : "pickup";
}

const char *game_event_name(CofferEventType type) {
    static const char *const EVENTS[] = {"used",    "dropped", "expired", "emptied",
                                         "crafted", "noted",   "lost",    "bought",
                                         "sold",    "traded",  "rolled"};
    static const char *const NEWS[] = {"arrived", "left", "opened", "closed"};
    return type >= COFFER_EVENT_PLAYER_ARRIVED ? NEWS[type - COFFER_EVENT_PLAYER_ARRIVED]
                                               : EVENTS[type - COFFER_EVENT_USED];
}

bool event_is_exchange(const CofferEvent *event) {
    return event->type >= COFFER_EVENT_BOUGHT && event->type <= COFFER_EVENT_TRADED;
}

const char *goods_name(const CofferEntry *goods) {
    if (goods->is_inside) {
        return "inside";
    }
    return goods->is_received ? "got" : "gave";
}

static void tell_reason(Buffer *out, const char *what, CofferReason reason) {
    buffer_printf(out, "%s: %s (%s)\n", what, coffer_reason_text(reason),
                  coffer_reason_name(reason));
}

static void tell_total(Buffer *out, const CofferClient *client, const CofferEvent *event) {
    if (event->slot.inventory != COFFER_OWN) {
        draw_owner(out, coffer_inventory(client, event->slot.inventory));
        buffer_printf(out, ": ");
    }
    buffer_printf(out, "%+" PRId64 " %s (now %" PRId64 ")\n", event->count - event->value,
                  coffer_item_key(event->item), event->count);
}

static void tell_exchange(Buffer *out, const CofferEvent *event) {
    bool is_trade = event->type == COFFER_EVENT_TRADED;
    buffer_printf(out, is_trade ? " with %s:" : " at %s, each for", event->text);
    const CofferEntry *entry = NULL;
    for (size_t i = 0; (entry = coffer_entry(event, i)); i++) {
        buffer_printf(out, "%s%s%s %s %" PRId64, i ? "," : "", is_trade ? " " : "",
                      is_trade ? goods_name(entry) : "", entry->name, entry->value);
    }
    buffer_printf(out, coffer_entry(event, 0) ? "\n" : " nothing\n");
}

static void tell_game_event(Buffer *out, const CofferEvent *event) {
    buffer_printf(out, "event %" PRId64 ": %s%s%s", event->value,
                  event->player ? event->player : "", event->player ? " " : "",
                  game_event_name(event->type));
    if (event->type == COFFER_EVENT_ROLLED) {
        buffer_printf(out, " %s %" PRId64 ": %s", event->text, event->count,
                      coffer_rolled(event, 0) ? "" : "nothing");
        draw_rolled(out, event, " ");
        buffer_printf(out, event->chest ? " in @%s\n" : "\n", event->chest);
        return;
    }
    if (event->item) {
        buffer_printf(out, " ");
        draw_stack_briefly(out, event->stack);
    } else if (event->type == COFFER_EVENT_CRAFTED) {
        buffer_printf(out, " %s %" PRId64, event->text, event->count);
        const CofferEntry *made = NULL;
        for (size_t i = 0; (made = coffer_entry(event, i)); i++) {
            buffer_printf(out, "%s %s $%" PRId64, i ? "," : ":", made->name, made->value);
        }
    }
    if (event_is_exchange(event)) {
        tell_exchange(out, event);
        return;
    }
    if (event->chest) {
        buffer_printf(out, " %s@%s", event->type == COFFER_EVENT_EMPTIED ? "" : "in ",
                      event->chest);
    }
    if (event->size) {
        buffer_printf(out, " %s\"%s\"", event->item ? "at " : "", event->bytes);
    }
    buffer_printf(out, event->item && *event->text ? " %s\n" : "\n", event->text);
}

static void tell_news(Buffer *out, const CofferEvent *event) {
    buffer_printf(out, "%s %s%s%s", event->player, game_event_name(event->type),
                  event->chest ? " @" : "", event->chest ? event->chest : "");
    buffer_printf(out, event->reason ? " (%s)\n" : "\n", coffer_reason_name(event->reason));
}

static void narrate_items(Buffer *out, const CofferEvent *event) {
    switch (event->type) {
    case COFFER_EVENT_SHOWN:
    case COFFER_EVENT_HIDDEN:
        buffer_printf(out, "%s is %s sight\n", event->text,
                      event->type == COFFER_EVENT_SHOWN ? "in" : "out of");
        break;
    case COFFER_EVENT_LAYOUT:
        buffer_printf(out, "the layout is now %s, with %" PRId64 " slots of storage\n", event->text,
                      event->count);
        break;
    case COFFER_EVENT_TAG_CHANGED:
        buffer_printf(out, "%s: %s is now %" PRId64 "\n", coffer_item_key(event->item), event->text,
                      event->value);
        break;
    case COFFER_EVENT_BROKE:
        buffer_printf(out, "%s broke\n", coffer_item_key(event->item));
        break;
    case COFFER_EVENT_SELECTED:
        buffer_printf(out, "hotbar slot %" PRId64 " is selected\n", event->slot.index);
        break;
    case COFFER_EVENT_FLAGS_CHANGED:
        buffer_printf(out, "the flags have changed\n");
        break;
    case COFFER_EVENT_PERMITS_CHANGED:
        buffer_printf(out, "the verbs or the quota for @%s have changed\n", event->text);
        break;
    case COFFER_EVENT_FOLLOW_ENDED:
        buffer_printf(out, "no longer following %s (%s)\n", event->text,
                      coffer_reason_name(event->reason));
        break;
    default:
        break;
    }
}

void narrate(Buffer *out, const CofferClient *client, const CofferEvent *event) {
    switch (event->type) {
    case COFFER_EVENT_CONNECTED:
        buffer_printf(out, "connected\n");
        break;
    case COFFER_EVENT_DISCONNECTED:
        tell_reason(out, "reconnecting", event->reason);
        break;
    case COFFER_EVENT_NEEDS_TICKET:
        tell_reason(out, "asking for a ticket", event->reason);
        break;
    case COFFER_EVENT_ENDED:
        tell_reason(out, "offline", event->reason);
        break;
    case COFFER_EVENT_CATALOG:
        buffer_printf(out, "the server has a new catalog\n");
        break;
    case COFFER_EVENT_CHEST_OPENED:
        buffer_printf(out, "@%s is open\n", event->text);
        break;
    case COFFER_EVENT_CHEST_CLOSED:
        buffer_printf(out, event->reason ? "@%s is closed (%s)\n" : "@%s is closed\n", event->text,
                      coffer_reason_name(event->reason));
        break;
    case COFFER_EVENT_TOTAL_CHANGED:
        tell_total(out, client, event);
        break;
    case COFFER_EVENT_TRADE_ASKED:
        buffer_printf(out, "%s asks to trade\n", event->player);
        break;
    case COFFER_EVENT_TRADE_CHANGED:
        draw_trade(out, client);
        break;
    case COFFER_EVENT_TRADE_ENDED:
        tell_reason(out, "the trade is over", event->reason);
        break;
    case COFFER_EVENT_MAIL:
        buffer_printf(out, "a letter has come from %s\n",
                      event->player ? event->player : "the game");
        break;
    case COFFER_EVENT_CUE:
        buffer_printf(out, "cue: %s\n", cue_name(event->cue));
        break;
    default:
        if (event->type >= COFFER_EVENT_PLAYER_ARRIVED) {
            tell_news(out, event);
        } else if (event->type >= COFFER_EVENT_USED) {
            tell_game_event(out, event);
        } else {
            narrate_items(out, event);
        }
    }
}
