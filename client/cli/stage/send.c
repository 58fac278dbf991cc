// The statements that are requests.
#include "perform.h"
#include "text.h"

static CofferSlot slot_at(Call *call, size_t index) {
    return call_slot(call, call->given->slots.at[index], NULL);
}

static int64_t named_chest(const Call *call) {
    return coffer_find_chest(call->client, call_name(call, 0));
}

// The slot's own chest, else the one opened last, else none.
static int64_t chest_for(const Call *call, CofferSlot slot) {
    int64_t chest = COFFER_OWN;
    for (size_t i = 0; coffer_open_chest(call->client, i) >= 0; i++) {
        chest = coffer_open_chest(call->client, i);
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
    const char *recipe = call_name(call, 0);
    int64_t index = 0;
    if (!coffer_recipe_input(call->client, recipe, 0).item &&
        text_to_int(slice_of(recipe), &index)) {
        recipe = coffer_recipe(call->client, (size_t)index);
    }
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

CofferRequest send_add(Call *call) {
    return (captures_have(call->given, "exact") ? coffer_add_exact : coffer_add)(
        call->client, call_owner(call, 0), call_name(call, 1), call_number(call, 0));
}

CofferRequest send_remove(Call *call) {
    return coffer_remove(call->client, call_owner(call, 0), call_name(call, 1),
                         call_number(call, 0));
}

typedef struct {
    Call *call;
    CofferSlot slot;
} SlotSearch;

static void find_named_slot(void *context, const CofferEvent *answer) {
    SlotSearch *search = context;
    search->slot = call_slot(search->call, search->call->given->slots.at[0], answer->inspected);
}

// Only the owner's own inventory says which number a named slot has.
static CofferRequest set_slot(Call *call, const char *item, int64_t count) {
    SlotRef written = call->given->slots.at[0];
    SlotSearch search = {call, call_slot(call, written, NULL)};
    if (written.chest.size) {
        call->is_failed =
            !stage_fail(call->stage, "write the slot without its chest: set @box 3 ...");
    } else if (written.name.size) {
        call->is_failed =
            !call_inspect(call, call->actor, call_owner(call, 0), find_named_slot, &search);
    }
    return call->is_failed ? 0
                           : coffer_set_slot(call->client, call_owner(call, 0),
                                             search.slot.container, search.slot.index, item, count);
}

CofferRequest send_set(Call *call) {
    return set_slot(call, NULL, 0);
}

CofferRequest send_set_item(Call *call) {
    return set_slot(call, call_name(call, 1), call_number(call, 0));
}

CofferRequest send_chest(Call *call) {
    return coffer_create_chest(call->client, call_name(call, 0), call_number(call, 0),
                               captures_have(call->given, "public"));
}

CofferRequest send_destroy(Call *call) {
    return captures_have(call->given, "into")
               ? coffer_destroy_chest_into(call->client, call_name(call, 0), call_owner(call, 1))
               : coffer_destroy_chest(call->client, call_name(call, 0),
                                      captures_have(call->given, "discard"));
}

CofferRequest send_allow(Call *call) {
    int64_t seconds = call->given->numbers.count ? call_number(call, 0) : 0;
    // "for 0" must not mean for good.
    seconds = call->given->numbers.count && seconds == 0 ? -1 : seconds;
    return coffer_allow(call->client, call_name(call, 0), call_name(call, 1), seconds);
}

CofferRequest send_revoke(Call *call) {
    return coffer_revoke(call->client, call_name(call, 0), call_name(call, 1));
}

CofferRequest send_public(Call *call) {
    return coffer_set_public(call->client, call_name(call, 0), captures_have(call->given, "on"));
}

CofferRequest send_kick(Call *call) {
    return coffer_kick(call->client, call_name(call, 0));
}

CofferRequest send_erase(Call *call) {
    return coffer_erase(call->client, call_name(call, 0));
}

CofferRequest send_reload(Call *call) {
    call->stage->has_new_catalog = true;
    return coffer_reload(call->client);
}
