#include "narration.h"

#include "drawing.h"

#include <inttypes.h>

const char *cue_name(CofferCue cue) {
    return cue == COFFER_CUE_EQUIP ? "equip" : "pickup";
}

const char *game_event_name(CofferEventType type) {
    return type == COFFER_EVENT_USED      ? "used"
           : type == COFFER_EVENT_DROPPED ? "dropped"
                                          : "expired";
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

static void tell_game_event(Buffer *out, const CofferEvent *event) {
    buffer_printf(out, "event %" PRId64 ": %s%s%s ", event->value,
                  event->player ? event->player : "", event->player ? " " : "",
                  game_event_name(event->type));
    draw_stack(out, event->stack);
    buffer_printf(out, "%s%s%s%s\n", event->pile ? " in @" : "", event->pile ? event->pile : "",
                  *event->text ? " " : "", event->text);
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
                      event->count);
        break;
    case COFFER_EVENT_BROKE:
        buffer_printf(out, "%s broke\n", coffer_item_key(event->item));
        break;
    case COFFER_EVENT_USED:
    case COFFER_EVENT_DROPPED:
    case COFFER_EVENT_EXPIRED:
        tell_game_event(out, event);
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
    case COFFER_EVENT_NEED_TICKET:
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
    case COFFER_EVENT_CUE:
        buffer_printf(out, "cue: %s\n", cue_name(event->cue));
        break;
    default:
        narrate_items(out, event);
    }
}
