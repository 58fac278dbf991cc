// The expectations about what a layout adds to slots, and about what a client is shown.
#include "statements/perform.h"
#include "text/drawing.h"

#include <inttypes.h>
#include <string.h>

static const CofferInventory *own_of(const Call *call) {
    return coffer_inventory(call->client, COFFER_OWN);
}

// NULL, with a failure, if there is none.
static const CofferContainer *container_named(Call *call, size_t index) {
    const CofferContainer *container = coffer_find_container(own_of(call), call_name(call, index));
    if (has_inventory(call) && container == NULL) {
        stage_fail(call->stage, "%s has no container %s", call->actor->name,
                   call_name(call, index));
    }
    return container;
}

bool expect_carries(Call *call) {
    if (!has_inventory(call)) {
        return false;
    }
    size_t count = coffer_totals(own_of(call), NULL, 0);
    CofferStack *totals = alloc_zeroed(count + 1, sizeof *totals);
    coffer_totals(own_of(call), totals, count);
    Buffer found = {0};
    buffer_printf(&found, "%s", count ? "" : "nothing");
    for (size_t i = 0; i < count; i++) {
        buffer_printf(&found, "%s%s:%" PRId64, i ? " " : "", coffer_item_key(totals[i].item),
                      totals[i].count);
    }
    free(totals);
    return compare_words(call, call->given->names.count, &found);
}

bool expect_layout(Call *call) {
    return has_inventory(call) &&
           stage_compare(call->stage, call_name(call, 0), coffer_inventory_layout(own_of(call)));
}

bool expect_capacity(Call *call) {
    const CofferContainer *container = container_named(call, 0);
    return container && compare_numbers(call, coffer_container_capacity(container));
}

bool expect_weight(Call *call) {
    const CofferContainer *container = call_name(call, 1) ? container_named(call, 1) : NULL;
    char found[32];
    snprintf(found, sizeof found, "%.15g",
             container ? coffer_container_weight(container) : coffer_weight(own_of(call)));
    return (call_name(call, 1) ? container != NULL : has_inventory(call)) &&
           stage_compare(call->stage, call_name(call, 0), found);
}

bool expect_tier(Call *call) {
    const CofferContainer *container = call_name(call, 1) ? container_named(call, 1) : NULL;
    const char *tier =
        container ? coffer_container_tier(container) : coffer_weight_tier(own_of(call));
    return (call_name(call, 1) ? container != NULL : has_inventory(call)) &&
           stage_compare(call->stage, call_name(call, 0), tier ? tier : "none");
}

bool expect_locked(Call *call) {
    const CofferContainer *container = container_named(call, 0);
    return container &&
           stage_compare(call->stage, captures_have(call->given, "locked") ? "locked" : "unlocked",
                         coffer_container_is_locked(container) ? "locked" : "unlocked");
}

bool expect_flag(Call *call) {
    return has_inventory(call) &&
           stage_compare(call->stage, captures_have(call->given, "holds") ? "holds" : "lacks",
                         coffer_has_flag(call->client, call_name(call, 0)) ? "holds" : "lacks");
}

static bool compare_place(Call *call, CofferSlot slot) {
    Buffer found = {0};
    if (!has_inventory(call)) {
        return false;
    }
    draw_slot(&found, own_of(call), slot);
    return compare_words(call, 1, &found);
}

bool expect_belt(Call *call) {
    int64_t slot = call_number(call, 0);
    if (own_of(call) && (slot < 0 || slot >= coffer_belt_length(own_of(call)))) {
        return stage_fail(call->stage, "the belt has no slot %" PRId64, slot);
    }
    return compare_place(call, captures_have(call->given, "predicts")
                                   ? coffer_predicted_belt(call->client, slot)
                                   : coffer_belt(own_of(call), slot));
}

bool expect_hand(Call *call) {
    return compare_place(call, captures_have(call->given, "predicts")
                                   ? coffer_predicted_hand(call->client)
                                   : coffer_hand(own_of(call)));
}

// Its item is NULL, with a failure, if the slot is empty.
static CofferStack stack_named(Call *call) {
    CofferSlot slot = call_slot(call, call->given->slots.at[0], NULL);
    CofferStack stack = captures_have(call->given, "predicts")
                            ? coffer_predicted(call->client, slot)
                            : coffer_confirmed(call->client, slot);
    if (stack.item == NULL) {
        stage_compare(call->stage, "a stack", "empty");
    }
    return stack;
}

bool expect_turned(Call *call) {
    CofferStack stack = stack_named(call);
    return stack.item &&
           stage_compare(call->stage, captures_have(call->given, "turned") ? "turned" : "upright",
                         stack.is_turned ? "turned" : "upright");
}

bool expect_serial(Call *call) {
    CofferStack stack = stack_named(call);
    const char *pinned = call_pinned(call, call_name(call, 0));
    char found[32];
    snprintf(found, sizeof found, "%" PRId64, stack.serial);
    if (stack.item == NULL || pinned == NULL) {
        return false;
    }
    if (captures_have(call->given, "not")) {
        return strcmp(pinned, found) != 0 || stage_compare(call->stage, "another serial", found);
    }
    return stage_compare(call->stage, pinned, found);
}

static const CofferInventory *watched_of(const Call *call) {
    CofferOwner owner = call_owner(call, 0);
    for (size_t i = 0; coffer_shown(call->client, i) >= 0; i++) {
        const CofferInventory *watched =
            coffer_inventory(call->client, coffer_shown(call->client, i));
        if (strcmp(coffer_inventory_name(watched), owner.name) == 0 &&
            (owner.kind == COFFER_OWNER_CHEST) == coffer_inventory_is_chest(watched)) {
            return watched;
        }
    }
    return coffer_followed(call->client, owner);
}

bool expect_sees_nothing(Call *call) {
    return (!actor_is_player(call->actor) || has_inventory(call)) &&
           stage_compare(call->stage, "out of sight",
                         watched_of(call) ? "in sight" : "out of sight");
}

bool expect_sees_stack(Call *call) {
    const CofferInventory *watched = watched_of(call);
    if (watched == NULL) {
        return stage_compare(call->stage, "in sight", "out of sight");
    }
    CofferSlot slot = call_slot(call, call->given->slots.at[0], watched);
    CofferStack stack =
        coffer_container_stack(coffer_find_container(watched, slot.container), slot.index);
    return compare_slot(call, watched, slot, stack, call_name(call, 1));
}

bool expect_sees_empty(Call *call) {
    return expect_sees_stack(call);
}
