#include "crafting/holding.h"

#include "rules/craft.h"

#include <stdio.h>

_Static_assert(ORDERS_MAX <= 32, "lanes are bits");

static Container *container_for(Inventory *inventory, uint8_t lane, const Container *source) {
    unsigned origin = 0;
    while (origin < inventory->first_lost && inventory->containers.at[origin] != source) {
        origin++;
    }
    char key[SLOT_KEY_BYTES_MAX + 1];
    snprintf(key, sizeof key, HELD_KEY_FORMAT, (unsigned)lane, origin);
    Container *container = inventory_keep_container(inventory, slice_of(key));
    REQUIRE(container->purpose == PURPOSE_HELD);
    return container;
}

bool hold_units(Txn *txn, Inventory *inventory, uint8_t lane, const SlotsUnits *units) {
    REQUIRE(units->count <= ORDER_STACKS_MAX && !(lanes_in_use(txn, inventory) >> lane & 1));
    LIST_EACH (i, *units) {
        SlotUnits from = units->at[i];
        Stack stack = slot_take(txn, from.ref, from.count);
        bool is_split = txn_read(txn, from.ref).count > 0;
        if (is_split && !inventory_has_room_for_stack(txn, inventory, stack)) {
            return false;
        }
        SlotRef to = {container_for(inventory, lane, from.ref.container), (uint32_t)i};
        slot_put_regardless(txn, to, stack);
    }
    return true;
}

uint32_t lanes_in_use(const Txn *txn, const Inventory *inventory) {
    uint32_t lanes = 0;
    for (size_t i = inventory->first_lost; i < inventory->containers.count; i++) {
        const Container *container = inventory->containers.at[i];
        if (container->purpose == PURPOSE_HELD && container_exists(txn, container)) {
            lanes |= (uint32_t)1 << container->lane;
        }
    }
    return lanes;
}

static int compare_slots(const void *a, const void *b) {
    uint32_t left = ((const SlotUnits *)a)->ref.index;
    uint32_t right = ((const SlotUnits *)b)->ref.index;
    return (left > right) - (left < right);
}

// In the order of their slots. The caller frees the list.
static SlotsUnits list_lane(const Txn *txn, const Inventory *inventory, uint8_t lane) {
    SlotsUnits held = {0};
    for (size_t i = inventory->first_lost; i < inventory->containers.count; i++) {
        Container *container = inventory->containers.at[i];
        if (container->purpose != PURPOSE_HELD || container->lane != lane) {
            continue;
        }
        for (Walk walk = walk_within(txn, (SlotRef){container}, UINT32_MAX); walk_next(&walk);) {
            LIST_ADD(held, (SlotUnits){walk.ref, walk.stack.count});
        }
    }
    if (held.count) {
        qsort(held.at, held.count, sizeof *held.at, compare_slots);
    }
    return held;
}

// The rules of crafting look at storage, so they are shown a copy of the lane as that.
typedef struct {
    SlotsUnits held;
    ContainerPlan plan;
    Inventory *copy; // its slot N is entry N of `held`
    Txn txn;
} Bench;

static void bench_open(Bench *bench, const Txn *txn, const Inventory *inventory, uint8_t lane) {
    *bench = (Bench){list_lane(txn, inventory, lane), .txn = {.effort = txn->effort}};
    bench->plan.slots = (uint32_t)bench->held.count;
    bench->copy = inventory_create_scratch(&bench->plan);
    LIST_EACH (i, bench->held) {
        slot_set((SlotRef){bench->copy->containers.at[0], (uint32_t)i},
                 txn_read(txn, bench->held.at[i].ref));
    }
}

static void bench_close(Bench *bench) {
    txn_rewind(&bench->txn, 0);
    txn_free(&bench->txn);
    inventory_destroy(bench->copy);
    free(bench->held.at);
}

// Tools were needed only to order.
static Recipe inputs_of(const Recipe *recipe) {
    return (Recipe){.inputs = recipe->inputs, .any = recipe->any};
}

bool lane_holds_inputs(const Txn *txn, const Inventory *inventory, uint8_t lane,
                       const Recipe *recipe, int64_t times) {
    Bench bench;
    bench_open(&bench, txn, inventory, lane);
    Recipe inputs = inputs_of(recipe);
    bool holds = (times == 0 || craft_take_inputs(&bench.txn, bench.copy, &inputs, times)) &&
                 inventory_stacks(&bench.txn, bench.copy) == 0;
    bench_close(&bench);
    return holds;
}

// Where kinds overlap, one craft could take a unit that a later one cannot do without. The rules
// spare what is needed as a tool, so the later crafts' inputs are given to them as tools.
static void spare_for_later(Recipe *recipe, int64_t crafts) {
    LIST_EACH (i, recipe->inputs) {
        Amount input = recipe->inputs.at[i];
        LIST_ADD(recipe->tools, (Amount){input.item, input.count * crafts});
    }
    LIST_EACH (i, recipe->any) {
        KindAmount input = recipe->any.at[i];
        LIST_ADD(recipe->any_tools, (KindAmount){input.kind, input.count * crafts});
    }
}

bool lane_spend_one(Txn *txn, const Inventory *inventory, uint8_t lane, const Recipe *recipe,
                    int64_t times) {
    Bench bench;
    bench_open(&bench, txn, inventory, lane);
    Recipe inputs = inputs_of(recipe);
    if (recipe->any.count && times > 1) {
        spare_for_later(&inputs, times - 1);
    }
    bool is_spent = craft_take_inputs(&bench.txn, bench.copy, &inputs, 1);
    for (uint32_t i = 0; is_spent && i < bench.held.count; i++) {
        Stack left = txn_read(&bench.txn, (SlotRef){bench.copy->containers.at[0], i});
        slot_take(txn, bench.held.at[i].ref, bench.held.at[i].count - left.count);
    }
    free(inputs.tools.at);
    free(inputs.any_tools.at);
    bench_close(&bench);
    return is_spent;
}

bool lane_give_back(Txn *txn, const Inventory *inventory, uint8_t lane) {
    SlotsUnits held = list_lane(txn, inventory, lane);
    bool has_moved = false;
    // These remember which slots are full, so that many stacks do not each search them all.
    Intake home = {0};
    Intake storage = held.count ? intake_of(inventory, held.at[0].ref.container) : (Intake){0};
    LIST_EACH (i, held) {
        SlotUnits units = held.at[i];
        Container *origin = held_origin(units.ref.container);
        if (origin && origin->purpose == PURPOSE_STORAGE) {
            home = home.at[0] == origin ? home : (Intake){1, {origin}};
            units.count -= slot_send_to_intake(txn, units.ref, units.count, &home);
        }
        if (units.count) {
            units.count -= slot_send_to_intake(txn, units.ref, units.count, &storage);
        }
        has_moved |= units.count < held.at[i].count;
    }
    free(held.at);
    return has_moved;
}
