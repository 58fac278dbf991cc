#include "narration.h"

#include <inttypes.h>

const char *cue_name(CofferCue cue) {
    return cue == COFFER_CUE_EQUIP ? "equip" : "pickup";
}

static void tell_reason(Buffer *out, const char *what, CofferReason reason) {
    buffer_printf(out, "%s: %s (%s)\n", what, coffer_reason_text(reason),
                  coffer_reason_name(reason));
}

static void tell_total(Buffer *out, const CofferClient *client, const CofferEvent *event) {
    if (event->slot.inventory != COFFER_OWN) {
        buffer_printf(
            out, "@%s: ", coffer_inventory_name(coffer_inventory(client, event->slot.inventory)));
    }
    buffer_printf(out, "%+" PRId64 " %s (now %" PRId64 ")\n", event->count - event->value,
                  coffer_item_key(event->item), event->count);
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
        break;
    }
}
