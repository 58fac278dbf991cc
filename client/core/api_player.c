// A player's requests, as coffer.h offers them.
#include "core/client.h"
#include "proto/codec.h"

Place private_place(CofferSlot slot) {
    return (Place){slot.inventory, slice_of(slot.container), slot.index};
}

Reason check_handles(int64_t one, int64_t other) {
    return one < 0 || other < 0 ? REASON_NOT_OPEN : REASON_OK;
}

static void report_handling(CofferClient *client, CofferEventType type, const Item *item,
                            int64_t count) {
    if (count > 0) {
        CofferEvent *event = &event_add(client, type)->shown;
        event->item = item;
        event->count = count;
    }
}

// Makes a request that uses the cursor, and tells the game what it is predicted to grab and place.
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

CofferRequest coffer_click(CofferClient *client, CofferSlot slot) {
    return with_cursor(client, SECTION_OF(CLICK, click, private_place(slot), .right = false),
                       check_handles(slot.inventory, 0));
}

CofferRequest coffer_right_click(CofferClient *client, CofferSlot slot) {
    return with_cursor(client, SECTION_OF(CLICK, click, private_place(slot), .right = true),
                       check_handles(slot.inventory, 0));
}

CofferRequest coffer_shift_click(CofferClient *client, CofferSlot slot, int64_t chest) {
    return requests_make(client, SECTION_OF(SHIFT, shift, private_place(slot), .chest = chest),
                         check_handles(slot.inventory, chest));
}

CofferRequest coffer_double_click(CofferClient *client, CofferSlot slot, int64_t chest) {
    return with_cursor(client, SECTION_OF(GATHER, gather, private_place(slot), .chest = chest),
                       check_handles(slot.inventory, chest));
}

CofferRequest coffer_drag(CofferClient *client, const CofferSlot *slots, size_t count,
                          bool one_each) {
    Packer places = {0};
    Reason fault = composing_check_length(&client->requests, "places", count, DRAG_PLACES_MAX);
    for (size_t i = 0; i < count && !fault; i++) {
        Place place = private_place(slots[i]);
        fault = place.inventory < 0
                    ? REASON_NOT_OPEN
                    : composing_pack(&client->requests, &places, FIELD_PLACES, &place);
    }
    CofferRequest request = with_cursor(
        client, SECTION_OF(DRAG, drag, one_each, .places = wire_packed(&places)), fault);
    buffer_free(&places.bytes);
    return request;
}

static CofferRequest move(CofferClient *client, CofferSlot from, CofferSlot to, int64_t count,
                          bool up_to) {
    return requests_make(
        client,
        SECTION_OF(MOVE, move, private_place(from), private_place(to), count, .up_to = up_to),
        check_handles(from.inventory, to.inventory));
}

CofferRequest coffer_move(CofferClient *client, CofferSlot from, CofferSlot to) {
    return move(client, from, to, COUNT_MAX, true);
}

CofferRequest coffer_move_some(CofferClient *client, CofferSlot from, CofferSlot to,
                               int64_t count) {
    return move(client, from, to, count, false);
}

CofferRequest coffer_move_turned(CofferClient *client, CofferSlot from, CofferSlot to) {
    return requests_make(client,
                         SECTION_OF(MOVE, move, private_place(from), private_place(to), COUNT_MAX,
                                    true, .turn = true),
                         check_handles(from.inventory, to.inventory));
}

CofferRequest coffer_turn(CofferClient *client, CofferSlot slot) {
    return requests_make(client, SECTION_OF(TURN, turn, .place = private_place(slot)),
                         check_handles(slot.inventory, 0));
}

CofferRequest coffer_use(CofferClient *client, CofferSlot slot) {
    return coffer_use_at(client, slot, NULL, 0);
}

CofferRequest coffer_use_at(CofferClient *client, CofferSlot slot, const void *aim, size_t size) {
    return requests_make(client, SECTION_OF(USE, use, private_place(slot), .aim = {aim, size}),
                         check_handles(slot.inventory, 0));
}

CofferRequest coffer_combine(CofferClient *client, CofferSlot applied, CofferSlot to) {
    return requests_make(
        client, SECTION_OF(COMBINE, combine, private_place(applied), .to = private_place(to)),
        check_handles(applied.inventory, to.inventory));
}

CofferRequest coffer_set_belt(CofferClient *client, int64_t belt_slot, CofferSlot slot) {
    return requests_make(client, SECTION_OF(BELT, belt, belt_slot, .place = private_place(slot)),
                         check_handles(slot.inventory, 0));
}

CofferRequest coffer_clear_belt(CofferClient *client, int64_t belt_slot) {
    return requests_make(client, SECTION_OF(UNBELT, unbelt, .slot = belt_slot), REASON_OK);
}

CofferRequest coffer_press(CofferClient *client, int64_t belt_slot) {
    return coffer_press_at(client, belt_slot, NULL, 0);
}

CofferRequest coffer_press_at(CofferClient *client, int64_t belt_slot, const void *aim,
                              size_t size) {
    return requests_make(client, SECTION_OF(PRESS, press, belt_slot, .aim = {aim, size}),
                         REASON_OK);
}

CofferRequest coffer_select(CofferClient *client, int64_t hotbar_slot) {
    return requests_make(client, SECTION_OF(SELECT, select, .slot = hotbar_slot), REASON_OK);
}

CofferRequest coffer_hotbar_swap(CofferClient *client, CofferSlot slot, int64_t hotbar_slot) {
    return requests_make(
        client, SECTION_OF(HOTBAR_SWAP, hotbar_swap, private_place(slot), .slot = hotbar_slot),
        check_handles(slot.inventory, 0));
}

CofferRequest coffer_drop(CofferClient *client, CofferSlot slot) {
    return requests_make(client,
                         SECTION_OF(DROP, drop, private_place(slot), COUNT_MAX, .up_to = true),
                         check_handles(slot.inventory, 0));
}

CofferRequest coffer_drop_some(CofferClient *client, CofferSlot slot, int64_t count) {
    return requests_make(client, SECTION_OF(DROP, drop, private_place(slot), .count = count),
                         check_handles(slot.inventory, 0));
}

CofferRequest coffer_pick_up(CofferClient *client, const char *pile) {
    return requests_make(client, SECTION_OF(PICK_UP, pick_up, .pile = slice_of(pile)), REASON_OK);
}

static CofferRequest discard(CofferClient *client, CofferSlot slot, int64_t count, bool up_to) {
    return requests_make(client,
                         SECTION_OF(DISCARD, discard, private_place(slot), count, .up_to = up_to),
                         check_handles(slot.inventory, 0));
}

CofferRequest coffer_discard(CofferClient *client, CofferSlot slot) {
    return discard(client, slot, COUNT_MAX, true);
}

CofferRequest coffer_discard_some(CofferClient *client, CofferSlot slot, int64_t count) {
    return discard(client, slot, count, false);
}

CofferRequest coffer_sort(CofferClient *client, int64_t inventory, const char *container) {
    return requests_make(client,
                         SECTION_OF(SORT, sort, inventory, .container = slice_of(container)),
                         check_handles(inventory, 0));
}

CofferRequest coffer_take_all(CofferClient *client, int64_t chest) {
    return requests_make(client, SECTION_OF(TAKE_ALL, take_all, .chest = chest),
                         check_handles(chest, 0));
}

CofferRequest coffer_deposit_all(CofferClient *client, int64_t chest) {
    return requests_make(client, SECTION_OF(DEPOSIT, deposit, .chest = chest),
                         check_handles(chest, 0));
}

CofferRequest coffer_quick_stack(CofferClient *client, int64_t chest) {
    return requests_make(client, SECTION_OF(DEPOSIT, deposit, chest, .only_known = true),
                         check_handles(chest, 0));
}

static CofferRequest ask_craft(CofferClient *client, const char *key, int64_t times, bool up_to) {
    const Recipe *recipe = client->catalog ? catalog_recipe(client->catalog, slice_of(key)) : NULL;
    return requests_make(
        client, SECTION_OF(CRAFT, craft, recipe ? recipe->index : 0, times, .up_to = up_to),
        recipe ? REASON_OK : REASON_UNKNOWN_RECIPE);
}

CofferRequest coffer_craft(CofferClient *client, const char *recipe, int64_t times) {
    return ask_craft(client, recipe, times, false);
}

CofferRequest coffer_craft_max(CofferClient *client, const char *recipe) {
    return ask_craft(client, recipe, COUNT_MAX, true);
}

CofferRequest coffer_open(CofferClient *client, const char *chest) {
    return requests_make(client, SECTION_OF(OPEN, open, .chest = slice_of(chest)), REASON_OK);
}

CofferRequest coffer_close(CofferClient *client, int64_t chest) {
    return requests_make(client, SECTION_OF(CLOSE, close, .chest = chest), check_handles(chest, 0));
}

CofferRequest coffer_sync(CofferClient *client) {
    return requests_make(client, SECTION_OF(SYNC, sync, .with_hash = false), REASON_OK);
}

CofferRequest coffer_verify(CofferClient *client) {
    return requests_make(client, SECTION_OF(SYNC, sync, .with_hash = true), REASON_OK);
}
