// Whether a roll may happen, and where its drops go. The check looks only at the table's worst case
// and at the limits that hold for every inventory. Whatever passes it can be placed, if need be
// past a container's end.
#include "loot/room.h"

#include "dispatch/running.h"
#include "rules/binding.h"
#include "rules/craft.h"

static Intake intake_for(const LootRoll *roll) {
    const Inventory *inventory = roll->owner->inventory;
    return roll->recipe ? craft_outlet(inventory) : intake_of(inventory, NULL);
}

// The container past whose end the drops wait.
static Container *overflow_of(const LootRoll *roll) {
    const Inventory *inventory = roll->owner->inventory;
    Intake intake = intake_for(roll);
    if (inventory->kind == OWNER_CHEST && intake.count) {
        return intake.at[0];
    }
    return inventory_first_storage(inventory);
}

typedef struct {
    Reason reason;
    const char *cause; // or what there may be only `most` of
    int64_t most;
} Verdict;

static Verdict judge_size(const LootTable *table, int64_t times) {
    if (table->worst.steps * (double)times > LOOT_REQUEST_STEPS_MAX) {
        return (Verdict){REASON_LIMIT_REACHED, "steps that a request's rolls can take",
                         LOOT_REQUEST_STEPS_MAX};
    }
    if (table->worst.units * (double)times > COUNT_MAX) {
        return (Verdict){REASON_LIMIT_REACHED, "units that a request's rolls can give", COUNT_MAX};
    }
    if (loot_table_most_items(table, times) > LOOT_ITEMS_MAX) {
        return (Verdict){REASON_LIMIT_REACHED, "different items that a request's rolls can give",
                         LOOT_ITEMS_MAX};
    }
    return (Verdict){REASON_OK};
}

static Verdict judge_owner(const Txn *txn, const LootRoll *roll) {
    const Inventory *inventory = roll->owner->inventory;
    if (inventory->kind == OWNER_CHEST && roll->table->has_bound_item) {
        return (Verdict){REASON_NOT_ACCEPTED, "the table can give an item that no chest may hold"};
    }
    const Container *overflow = overflow_of(roll);
    if (container_extent(txn, overflow) > overflow->capacity) {
        return (Verdict){REASON_NO_ROOM,
                         "stacks wait past a container's end, and must leave first"};
    }
    int64_t stacks = (int64_t)loot_table_most_stacks(roll->table, roll->times);
    if (inventory_stacks(txn, inventory) + stacks > inventory_stacks_max(inventory) ||
        !inventory_has_room_for_data(txn, inventory, stacks * roll->table->tag_bytes)) {
        return (Verdict){REASON_NO_ROOM, "the rolls could give more than any inventory may hold"};
    }
    return (Verdict){REASON_OK};
}

static Verdict judge(const Txn *txn, const LootRoll *roll) {
    REQUIRE(roll->table != NULL && roll->times >= 1);
    Verdict verdict = judge_size(roll->table, roll->times);
    if (verdict.reason || roll->owner == NULL) {
        return verdict;
    }
    return judge_owner(txn, roll);
}

bool loot_may_roll(const Txn *txn, const LootRoll *roll) {
    return judge(txn, roll).reason == REASON_OK;
}

int64_t loot_most_times(const Txn *txn, const LootRoll *roll) {
    LootRoll tried = *roll;
    int64_t works = 1;
    for (int64_t most = roll->times; works < most;) {
        tried.times = works + (most - works + 1) / 2;
        if (loot_may_roll(txn, &tried)) {
            works = tried.times;
        } else {
            most = tried.times - 1;
        }
    }
    return works;
}

Reason loot_check(Request *request, const LootRoll *roll) {
    if (request->step < request->step_count) {
        return REASON_ROLL_NOT_LAST;
    }
    if (request->step &&
        transaction_count_changed_stacks(request->engine) > STACKS_CHANGED_BEFORE_ROLL_MAX) {
        return request_limit(request, "stacks that a batch changes before it rolls",
                             STACKS_CHANGED_BEFORE_ROLL_MAX);
    }
    Verdict verdict = judge(request->txn, roll);
    if (verdict.reason == REASON_LIMIT_REACHED) {
        return request_limit(request, verdict.cause, verdict.most);
    }
    if (verdict.reason) {
        return request_refuse(request, verdict.reason, "%s", verdict.cause);
    }
    // A roll that was then refused would use up serials, and their gap would hint at the result.
    if (request->actor->role == ACTOR_PLAYER) {
        return request_check_players_shares(request, 1);
    }
    return REASON_OK;
}

static void cut_into_stacks(Stack units, FullStacks *stacks) {
    for (int64_t left = units.count; left > 0; left -= units.count) {
        units.count = MIN_OF(left, units.item->max_stack);
        LIST_ADD(*stacks, units);
    }
}

void drops_cut_into_stacks(const Drops *drops, FullStacks *stacks) {
    MAP_EACH (entry, drops->lots) {
        cut_into_stacks(*(const Stack *)map_value(entry), stacks);
    }
}

static void add_what_fits(Txn *txn, const LootRoll *roll, const Drops *drops, FullStacks *rest) {
    Intake intake = intake_for(roll);
    intake_begin_many(txn, &intake);
    MAP_EACH (entry, drops->lots) {
        Stack units = *(const Stack *)map_value(entry);
        intake_insert(txn, &intake, &units);
        cut_into_stacks(units, rest);
    }
    intake_end_many(&intake);
}

static bool can_hold(const Txn *txn, const Inventory *inventory, const FullStacks *stacks) {
    int64_t bytes = 0;
    LIST_EACH (i, *stacks) {
        bytes += stack_data_bytes(stacks->at[i]);
    }
    return inventory_stacks(txn, inventory) + (int64_t)stacks->count <=
               inventory_stacks_max(inventory) &&
           inventory_has_room_for_data(txn, inventory, bytes);
}

int64_t loot_place(Request *request, const LootRoll *roll, const Drops *drops) {
    Txn *txn = request->txn;
    const Inventory *inventory = roll->owner->inventory;
    size_t mark = txn_mark(txn);
    FullStacks rest = {0};
    add_what_fits(txn, roll, drops, &rest);
    // Caps and weight can split a lot into more stacks than the check has made sure of room for.
    if (rest.count && !can_hold(txn, inventory, &rest)) {
        txn_rewind(txn, mark);
        rest.count = 0;
        drops_cut_into_stacks(drops, &rest);
    }
    Container *overflow = overflow_of(roll);
    LIST_EACH (i, rest) {
        Stack arrived = binding_apply(overflow, rest.at[i]);
        container_put_past_end(txn, overflow, arrived);
        stack_release(arrived);
    }
    free(rest.at);
    return (int64_t)rest.count;
}
