// The add rule, and the moves that use it.
#include "placing.h"

static void top_up(Txn *txn, Container *container, Stack *units, Spot *last) {
    const Item *item = units->item;
    bool can_merge = item->max_stack > 1 && stacks_are_alike(*units, *units);
    uint32_t extent = can_merge && total_in(txn, container, item) ? extent_of(txn, container) : 0;
    for (Spot spot = {container, 0}; units->count && spot.index < extent; spot.index++) {
        Stack there = txn_read(txn, spot);
        if (there.item == item && there.count < item->max_stack && put(txn, spot, units)) {
            *last = spot;
        }
    }
}

static void open_slots(Txn *txn, Spot spot, Stack *units, Spot *last) {
    for (uint32_t capacity = capacity_of(txn, spot.container);
         units->count && spot.index < capacity; spot.index++) {
        if (txn_read(txn, spot).count || !lies_free(txn, spot, *units)) {
            continue;
        }
        if (put(txn, spot, units)) {
            *last = spot;
        } else if (spot_slot_name(spot) == NULL) {
            return; // the container's other slots would say the same
        }
    }
}

static void open_cells(Txn *txn, Spot first, Stack *units, Spot *last) {
    bool was_turned = units->is_turned;
    for (int turned = 0; turned <= can_turn(units->item); turned++) {
        units->is_turned = turned;
        open_slots(txn, first, units, last);
    }
    units->is_turned = was_turned;
}

static Spot first_free(const Txn *txn, Intake *intake, size_t index) {
    Spot spot = {intake->at[index], intake->first_free[index]};
    uint32_t capacity = capacity_of(txn, spot.container);
    while (spot.index < capacity && (txn_read(txn, spot).count || is_covered(txn, spot))) {
        spot.index++;
    }
    intake->first_free[index] = spot.index;
    return spot;
}

Spot insert_into(Txn *txn, Intake *intake, Stack *units) {
    Spot last = {0};
    for (size_t i = 0; i < intake->count && units->count; i++) {
        top_up(txn, intake->at[i], units, &last);
    }
    for (size_t i = 0; i < intake->count && units->count; i++) {
        (is_grid(plan_of(txn, intake->at[i])) ? open_cells : open_slots)(
            txn, first_free(txn, intake, i), units, &last);
    }
    return last;
}

// For units that come from that container, which may be NULL.
static Intake intake_of(const Inventory *inventory, const Container *source) {
    Intake intake = {0};
    bool is_inside = source && source->inventory == inventory;
    LIST_EACH (i, inventory->intake) {
        Container *target = inventory->intake.at[i];
        if (!is_inside || (target != source && target->purpose == PURPOSE_STORAGE)) {
            intake.at[intake.count++] = target;
        }
    }
    return intake;
}

Spot insert(Txn *txn, const Inventory *inventory, Stack *units) {
    Intake intake = intake_of(inventory, NULL);
    return insert_into(txn, &intake, units);
}

int64_t insert_new(Txn *txn, const Inventory *inventory, Amount amount) {
    Stack units = stack_create(amount.item, amount.count, NULL);
    insert(txn, inventory, &units);
    stack_release(units);
    return units.count;
}

// Returns how many would fit, and moves them only if that is all of them.
static int64_t try_sending(Txn *txn, Spot from, int64_t count, Intake *intake) {
    size_t mark = txn_mark(txn);
    Intake before = *intake;
    Stack units = take(txn, from, count);
    insert_into(txn, intake, &units);
    if (units.count) {
        txn_rewind(txn, mark);
        *intake = units.count < count ? before : *intake;
    }
    return count - units.count;
}

// As in `pour`, a part is taken anew once it is known how large it can be. Between two bags whose
// container is over its weight, the room depends on how much is taken, so the part is searched for.
static int64_t send_into(Txn *txn, Spot from, int64_t count, Intake *intake) {
    int64_t most = try_sending(txn, from, count, intake);
    if (most == count || most == 0 || try_sending(txn, from, most, intake) == most) {
        return most;
    }
    int64_t works = 0;
    for (size_t mark = txn_mark(txn); works < most - 1; txn_rewind(txn, mark)) {
        int64_t tried = works + (most - works) / 2;
        Intake scratch = *intake;
        *(try_sending(txn, from, tried, &scratch) == tried ? &works : &most) = tried;
    }
    return works ? try_sending(txn, from, works, intake) : 0;
}

int64_t send_across(Txn *txn, Spot from, int64_t count, const Inventory *to) {
    Intake intake = intake_of(to, from.container);
    return count ? send_into(txn, from, count, &intake) : 0;
}

int64_t send_all_across(Txn *txn, const Inventory *from, const Inventory *to) {
    Intake intake = intake_of(to, NULL);
    Map unplaced[2] = {{0}}; // the items that found no room: plain, and with tags that never merge
    int64_t stayed = 0;
    for (Walk walk = walk_over(txn, from, PURPOSE_STORAGE); walk_next(&walk);) {
        Stack stack = walk.stack;
        Map *known = &unplaced[stack.traits != NULL];
        bool is_typical = !stack.traits || (!stack.item->merges_tags && !stack_length(stack));
        if (is_typical && map_get(known, MAP_KEY(stack.item))) {
            stayed += stack.count;
            continue;
        }
        int64_t left = stack.count - send_into(txn, walk.spot, stack.count, &intake);
        if (left && is_typical) {
            map_put(known, MAP_KEY(stack.item), known);
        }
        stayed += left;
    }
    map_clear(&unplaced[0], NULL);
    map_clear(&unplaced[1], NULL);
    return stayed;
}
