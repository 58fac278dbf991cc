// A player's requests that use the cursor. They tell the game at once what they are predicted to
// grab and place.
#include "core/arguments.h"

static void report_handling(CofferClient *client, CofferEventType type, const Item *item,
                            int64_t count) {
    if (count > 0) {
        CofferEvent *event = &event_add(client, type)->shown;
        event->item = item;
        event->count = count;
    }
}

static CofferRequest with_cursor(CofferClient *client, const Section *operation, Reason fault) {
    Stack before = prediction_of_cursor(client);
    CofferRequest request = requests_make(client, operation, fault);
    Stack after = prediction_of_cursor(client);
    bool is_same = before.item == after.item &&
                   (before.traits == after.traits || stacks_are_alike(before, after));
    int64_t stayed = is_same ? MIN_OF(before.count, after.count) : 0;
    report_handling(client, COFFER_EVENT_PLACE, before.item, before.count - stayed);
    report_handling(client, COFFER_EVENT_GRAB, after.item, after.count - stayed);
    return request;
}

static CofferRequest click(CofferClient *client, CofferSlot slot, bool right) {
    Reason fault = REASON_OK;
    Section *operation = SECTION_OF(CLICK, click, argument_slot(slot, &fault), .right = right);
    return with_cursor(client, operation, fault);
}

CofferRequest coffer_click(CofferClient *client, CofferSlot slot) {
    return click(client, slot, false);
}

CofferRequest coffer_right_click(CofferClient *client, CofferSlot slot) {
    return click(client, slot, true);
}

CofferRequest coffer_double_click(CofferClient *client, CofferSlot slot, int64_t chest) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_GATHER};
    operation.gather.place = argument_slot(slot, &fault);
    operation.gather.chest = argument_chest(chest, &fault);
    return with_cursor(client, &operation, fault);
}

CofferRequest coffer_drag(CofferClient *client, const CofferSlot *slots, size_t count,
                          bool one_each) {
    Packer places = {0};
    Reason fault = composing_check_length(&client->requests, "places", count, DRAG_PLACES_MAX);
    for (size_t i = 0; i < count && !fault; i++) {
        Place place = argument_slot(slots[i], &fault);
        if (!fault) {
            fault = composing_pack(&client->requests, &places, FIELD_PLACES, &place);
        }
    }
    CofferRequest request = with_cursor(
        client, SECTION_OF(DRAG, drag, one_each, .places = wire_packed(&places)), fault);
    buffer_free(&places.bytes);
    return request;
}
