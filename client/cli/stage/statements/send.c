// The statements that are a player's requests.
#include "statements/perform.h"

#include <string.h>

static CofferSlot slot_at(Call *call, size_t index) {
    return call_slot(call, call->given->slots.at[index], NULL);
}

static int64_t named_chest(const Call *call) {
    return coffer_find_chest(call->client, call_name(call, 0));
}

// The slot's own chest, else the one opened last, else none.
static int64_t chest_for(const Call *call, CofferSlot slot) {
    int64_t chest = COFFER_OWN;
    for (size_t i = 0; coffer_opened(call->client, i) >= 0; i++) {
        chest = coffer_opened(call->client, i);
    }
    return slot.inventory == COFFER_OWN ? chest : slot.inventory;
}

CofferRequest send_click(Call *call) {
    CofferSlot slot = slot_at(call, 0);
    if (captures_have(call->given, "shift")) {
        return coffer_shift_click(call->client, slot, chest_for(call, slot));
    }
    if (captures_have(call->given, "double")) {
        return coffer_double_click(call->client, slot, chest_for(call, slot));
    }
    return captures_have(call->given, "right") ? coffer_right_click(call->client, slot)
                                               : coffer_click(call->client, slot);
}

CofferRequest send_move(Call *call) {
    CofferSlot from = slot_at(call, 0);
    CofferSlot to = slot_at(call, 1);
    return call->given->numbers.count
               ? coffer_move_some(call->client, from, to, call_number(call, 0))
               : coffer_move(call->client, from, to);
}

CofferRequest send_drag(Call *call) {
    size_t count = call->given->slots.count;
    CofferSlot *slots = alloc_zeroed(count, sizeof *slots);
    for (size_t i = 0; i < count; i++) {
        slots[i] = slot_at(call, i);
    }
    CofferRequest request =
        coffer_drag(call->client, slots, count, captures_have(call->given, "each"));
    free(slots);
    return request;
}

CofferRequest send_craft(Call *call) {
    const char *recipe = call_recipe(call);
    if (captures_have(call->given, "max")) {
        return coffer_craft_max(call->client, recipe);
    }
    return coffer_craft(call->client, recipe,
                        call->given->numbers.count ? call_number(call, 0) : 1);
}

CofferRequest send_sort(Call *call) {
    return coffer_sort(call->client, COFFER_OWN, call_name(call, 0));
}

CofferRequest send_sort_chest(Call *call) {
    return coffer_sort(call->client, named_chest(call), NULL);
}

CofferRequest send_discard(Call *call) {
    return call->given->numbers.count
               ? coffer_discard_some(call->client, slot_at(call, 0), call_number(call, 0))
               : coffer_discard(call->client, slot_at(call, 0));
}

CofferRequest send_open(Call *call) {
    return coffer_open(call->client, call_name(call, 0));
}

CofferRequest send_close(Call *call) {
    return coffer_close(call->client, named_chest(call));
}

CofferRequest send_take_all(Call *call) {
    return coffer_take_all(call->client, named_chest(call));
}

CofferRequest send_move_turned(Call *call) {
    CofferSlot from = slot_at(call, 0);
    return coffer_move_turned(call->client, from, slot_at(call, 1));
}

CofferRequest send_turn(Call *call) {
    return coffer_turn(call->client, slot_at(call, 0));
}

CofferRequest send_use(Call *call) {
    const char *aim = call_name(call, 0);
    return coffer_use_at(call->client, slot_at(call, 0), aim, aim ? strlen(aim) : 0);
}

CofferRequest send_combine(Call *call) {
    CofferSlot applied = slot_at(call, 0);
    return coffer_combine(call->client, applied, slot_at(call, 1));
}

CofferRequest send_belt(Call *call) {
    return coffer_set_belt(call->client, call_number(call, 0), slot_at(call, 0));
}

CofferRequest send_unbelt(Call *call) {
    return coffer_clear_belt(call->client, call_number(call, 0));
}

CofferRequest send_press(Call *call) {
    const char *aim = call_name(call, 0);
    return coffer_press_at(call->client, call_number(call, 0), aim, aim ? strlen(aim) : 0);
}

CofferRequest send_drop(Call *call) {
    return call->given->numbers.count
               ? coffer_drop_some(call->client, slot_at(call, 0), call_number(call, 0))
               : coffer_drop(call->client, slot_at(call, 0));
}

CofferRequest send_pick_up(Call *call) {
    return coffer_pick_up(call->client, call_name(call, 0));
}

CofferRequest send_select(Call *call) {
    return coffer_select(call->client, call_number(call, 0));
}

CofferRequest send_hotbar_swap(Call *call) {
    return coffer_hotbar_swap(call->client, slot_at(call, 0), call_number(call, 0));
}

CofferRequest send_deposit(Call *call) {
    return coffer_deposit_all(call->client, named_chest(call));
}

CofferRequest send_quick_stack(Call *call) {
    return coffer_quick_stack(call->client, named_chest(call));
}
