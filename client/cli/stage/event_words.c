// Writes a client's events down as the words that expectations compare.
#include "language/statement.h"
#include "stage/stage.h"
#include "text/drawing.h"
#include "text/narration.h"

#include <inttypes.h>

enum { RECORD_BYTES_MAX = 1024 * 1024 };

PRINTF_LIKE(2) static void record(Buffer *words, const char *format, ...) {
    if (words->size < RECORD_BYTES_MAX) {
        buffer_printf(words, "%s", words->size ? " " : "");
        va_list arguments;
        va_start(arguments, format);
        buffer_vprintf(words, format, arguments);
        va_end(arguments);
    }
}

static void record_change(Actor *actor, const char *kind, const CofferEvent *event) {
    Buffer owner = {0};
    if (event->slot.inventory != COFFER_OWN) {
        draw_owner(&owner, coffer_inventory(actor->client, event->slot.inventory));
    }
    record(&actor->changes, "%s%s%s:", buffer_text(&owner), owner.size ? ":" : "", kind);
    buffer_free(&owner);
    if (actor->changes.size >= RECORD_BYTES_MAX) {
        return;
    }
    if (event->item) {
        buffer_printf(&actor->changes, "%s:%" PRId64, coffer_item_key(event->item), event->count);
    } else {
        buffer_printf(&actor->changes, "%s", event->slot.container);
    }
}

static void record_crafted(Actor *actor, const CofferEvent *event) {
    actor_forget_crafted(actor);
    const CofferEntry *made = NULL;
    for (size_t i = 0; (made = coffer_entry(event, i)); i++) {
        LIST_ADD(actor->crafted, (Crafted){alloc_text(made->name), made->value});
    }
}

// Such as ":smith:gold:2+gem:1", or ":bob:gave:bag:1+inside:gem:3+got:gold:5".
static void draw_exchange(Buffer *out, const CofferEvent *event) {
    buffer_printf(out, ":%s", event->text);
    const CofferEntry *entry = NULL;
    for (size_t i = 0; (entry = coffer_entry(event, i)); i++) {
        buffer_printf(out, i ? "+" : ":");
        if (event->type == COFFER_EVENT_TRADED) {
            buffer_printf(out, "%s:", goods_name(entry));
        }
        buffer_printf(out, "%s:%" PRId64, entry->name, entry->value);
    }
}

static void record_game_event(Actor *actor, const CofferEvent *event) {
    if (event->type == COFFER_EVENT_CRAFTED) {
        record_crafted(actor, event);
    }
    Buffer text = {0};
    if (event->player || event->chest) {
        bool is_players = event->player && event->type != COFFER_EVENT_EMPTIED;
        buffer_printf(&text, is_players ? ":%s" : ":@%s",
                      is_players ? event->player : event->chest);
    }
    if (event->type == COFFER_EVENT_ROLLED) {
        buffer_printf(&text, ":%s:%" PRId64 "%s", event->text, event->count,
                      coffer_rolled(event, 0) ? ":" : "");
        draw_rolled(&text, event, "+");
    } else if (event->item || event->type == COFFER_EVENT_CRAFTED) {
        buffer_printf(&text, ":%s:%" PRId64,
                      event->item ? coffer_item_key(event->item) : event->text, event->count);
        draw_tags(&text, event->stack);
    }
    if (event_is_exchange(event)) {
        draw_exchange(&text, event);
    }
    record(&actor->events, "%s%s%s%s", game_event_name(event->type), buffer_text(&text),
           event->size ? ":" : "", event->bytes);
    buffer_free(&text);
    actor->last_event = event->value;
}

static void record_news(Actor *actor, const CofferEvent *event) {
    record(&actor->news, "%s:%s%s%s%s%s", game_event_name(event->type), event->player,
           event->chest ? ":@" : "", event->chest ? event->chest : "", event->reason ? ":" : "",
           event->reason ? coffer_reason_name(event->reason) : "");
}

static void record_other(Actor *actor, const CofferEvent *event) {
    const char *container = event->slot.container;
    switch (event->type) {
    case COFFER_EVENT_LAYOUT:
        record(&actor->events, "layout:%s:%" PRId64, event->text, event->count);
        break;
    case COFFER_EVENT_TIER_CHANGED:
        record(&actor->events, "tier:%s%s%s", container ? container : "", container ? ":" : "",
               *event->text ? event->text : "none");
        break;
    case COFFER_EVENT_TAG_CHANGED:
        record(&actor->events, "tag:%s:%s:%" PRId64, coffer_item_key(event->item), event->text,
               event->value);
        break;
    case COFFER_EVENT_BROKE:
        record(&actor->events, "broke:%s", coffer_item_key(event->item));
        break;
    case COFFER_EVENT_SELECTED:
        record(&actor->events, "selected:%" PRId64, event->slot.index);
        break;
    case COFFER_EVENT_FLAGS_CHANGED:
        record(&actor->events, "flags");
        break;
    case COFFER_EVENT_PERMITS_CHANGED:
        record(&actor->events, "permits:%s", event->text);
        break;
    case COFFER_EVENT_TRADE_ASKED:
        record(&actor->events, "asked:%s", event->player);
        break;
    case COFFER_EVENT_TRADE_ENDED:
        record(&actor->events, "traded:%s:%s", event->player, coffer_reason_name(event->reason));
        break;
    case COFFER_EVENT_MAIL:
        record(&actor->events, "mail:%s", event->player ? event->player : GAME_ACTOR);
        break;
    case COFFER_EVENT_FOLLOW_ENDED:
        record(&actor->events, "unfollowed:%s:%s", event->text, coffer_reason_name(event->reason));
        break;
    default:
        break;
    }
}

void record_event(Actor *actor, const CofferEvent *event) {
    switch (event->type) {
    case COFFER_EVENT_SNAPSHOT:
        actor->snapshots += event->cause != COFFER_CAUSE_PERIODIC;
        break;
    case COFFER_EVENT_CUE:
        record(&actor->cues, "%s", cue_name(event->cue));
        break;
    case COFFER_EVENT_GRAB:
    case COFFER_EVENT_PLACE:
        record(&actor->handling, "%s:%s:%" PRId64,
               event->type == COFFER_EVENT_GRAB ? "grab" : "place", coffer_item_key(event->item),
               event->count);
        break;
    case COFFER_EVENT_CONTAINER_CHANGED:
        record_change(actor, "changed", event);
        actor->is_changed = true;
        break;
    case COFFER_EVENT_ITEM_ADDED:
        record_change(actor, "added", event);
        break;
    case COFFER_EVENT_ITEM_REMOVED:
        record_change(actor, "removed", event);
        break;
    case COFFER_EVENT_TOTAL_CHANGED:
        record_change(actor, "total", event);
        break;
    default:
        if (event->type >= COFFER_EVENT_PLAYER_ARRIVED) {
            record_news(actor, event);
        } else if (event->type >= COFFER_EVENT_USED) {
            record_game_event(actor, event);
        } else {
            record_other(actor, event);
        }
    }
}
