#include "crafting/finishing.h"

#include "rules/craft.h"

void list_losses(const Txn *txn, size_t mark, const Inventory *inventory, Purpose purposes,
                 SlotsUnits *losses) {
    Walk walk = walk_over(txn, inventory, purposes);
    for (walk.mark = mark; walk_next(&walk);) {
        int64_t lost = walk.stack.count - txn_read(txn, walk.ref).count;
        if (lost > 0) {
            LIST_ADD(*losses, (SlotUnits){walk.ref, lost});
        }
    }
}

static void list_gains(const Txn *txn, size_t mark, const Inventory *inventory, SlotsUnits *gains) {
    for (Walk walk = walk_over(txn, inventory, PURPOSES_CARRIED); walk_next(&walk);) {
        int64_t gained = walk.stack.count - txn_read_at(txn, mark, walk.ref).count;
        if (gained > 0) {
            LIST_ADD(*gains, (SlotUnits){walk.ref, gained});
        }
    }
}

// All but the roll itself.
static bool try_one(Engine *engine, Txn *txn, const Job *job) {
    if (!job->take_one(txn, job) ||
        !craft_add_outputs(txn, job->owner->inventory, job->recipe, 1)) {
        return false;
    }
    if (job->recipe->loot == NULL) {
        return true;
    }
    LootRoll roll = loot_of_recipe(engine, job->owner, job->recipe, 1);
    return loot_may_roll(txn, &roll);
}

bool job_can_finish(Engine *engine, const Job *job) {
    Txn *txn = transaction_slots(engine);
    // A trial must not use up serials, and is the server's whoever's request has led to it.
    int64_t *last_serial = txn->last_serial;
    bool may_fill_take_only = txn->may_fill_take_only;
    txn->last_serial = NULL;
    txn->may_fill_take_only = true;
    size_t mark = txn_mark(txn);
    bool can_finish = try_one(engine, txn, job);
    txn_rewind(txn, mark);
    txn->last_serial = last_serial;
    txn->may_fill_take_only = may_fill_take_only;
    return can_finish;
}

static void stop_before_it_spoils(Finishing *finishing, const Item *made) {
    int64_t last_fresh_ms = finishing->request->txn->now_ms + made->spoils_after_ms - 1;
    if (made->spoils_after_ms) {
        finishing->until_ms = MIN_OF(finishing->until_ms, last_fresh_ms);
    }
}

static void roll_loot(Finishing *finishing, const Job *job) {
    Request *request = finishing->request;
    LootRoll roll = loot_of_recipe(request->engine, job->owner, job->recipe, 1);
    drops_free(&finishing->drops);
    loot_draw(request, &roll, &finishing->drops);
    size_t mark = txn_mark(request->txn);
    loot_place(request, &roll, &finishing->drops);
    list_gains(request->txn, mark, job->owner->inventory, &finishing->filled);
}

bool finish_one(Finishing *finishing, const Job *job) {
    Request *request = finishing->request;
    Txn *txn = request->txn;
    const Inventory *inventory = job->owner->inventory;
    size_t mark = txn_mark(txn);
    if (!try_one(request->engine, txn, job)) {
        txn_rewind(txn, mark);
        return false;
    }
    transaction_allow_making_each(request->engine, &job->recipe->outputs, 1);
    finishing->taken.count = finishing->filled.count = 0;
    list_losses(txn, mark, inventory, PURPOSE_STORAGE | PURPOSE_HELD, &finishing->taken);
    list_gains(txn, mark, inventory, &finishing->filled);
    if (job->recipe->loot) {
        roll_loot(finishing, job);
    }
    LIST_EACH (i, finishing->filled) {
        stop_before_it_spoils(finishing, txn_read(txn, finishing->filled.at[i].ref).item);
    }
    return true;
}

// How often the same slots can give and take as much again, by their counts alone.
static int64_t most_by_counts(const Finishing *finishing, int64_t most) {
    const Txn *txn = finishing->request->txn;
    LIST_EACH (i, finishing->taken) {
        SlotUnits taken = finishing->taken.at[i];
        int64_t enough_for = txn_read(txn, taken.ref).count / taken.count;
        most = MIN_OF(most, enough_for);
    }
    LIST_EACH (i, finishing->filled) {
        SlotUnits filled = finishing->filled.at[i];
        Stack there = txn_read(txn, filled.ref);
        most = MIN_OF(most, (there.item->max_stack - there.count) / filled.count);
    }
    return most;
}

static bool repeat(const Finishing *finishing, const Job *job, int64_t times, int64_t interval_ms) {
    Txn *txn = finishing->request->txn;
    LIST_EACH (i, finishing->taken) {
        slot_take(txn, finishing->taken.at[i].ref, finishing->taken.at[i].count * times);
    }
    if (!job->leaves_enough(txn, job, times)) {
        return false;
    }
    int64_t mean_ms = txn->now_ms + interval_ms * (times + 1) / 2;
    LIST_EACH (i, finishing->filled) {
        SlotUnits filled = finishing->filled.at[i];
        Stack made = stack_create(txn_read(txn, filled.ref).item, filled.count * times);
        Stack units = stack_made_at(made, mean_ms);
        int64_t began_ms = txn->now_ms;
        txn->now_ms += interval_ms * times; // nothing is put in before it is made
        slot_put(txn, filled.ref, &units);
        txn->now_ms = began_ms;
        stack_release(made);
        stack_release(units);
        if (units.count) {
            return false;
        }
    }
    return true;
}

// Weight, caps and tools may end it before the counts do.
static int64_t most_that_work(const Finishing *finishing, const Job *job, int64_t most) {
    Txn *txn = finishing->request->txn;
    size_t mark = txn_mark(txn);
    int64_t works = 0;
    for (int64_t tried = most; works < most; tried = works + (most - works + 1) / 2) {
        if (repeat(finishing, job, tried, 0)) {
            works = tried;
        } else {
            most = tried - 1;
        }
        txn_rewind(txn, mark);
    }
    return works;
}

int64_t finish_more(Finishing *finishing, const Job *job, int64_t most, int64_t interval_ms) {
    Txn *txn = finishing->request->txn;
    REQUIRE(interval_ms >= 0 && txn->now_ms <= finishing->until_ms);
    if (job->recipe->loot) {
        return 0; // no two rolls need be alike
    }
    if (interval_ms) {
        most = MIN_OF(most, (finishing->until_ms - txn->now_ms) / interval_ms);
    }
    int64_t times = most_that_work(finishing, job, most_by_counts(finishing, most));
    if (times) {
        bool is_done = repeat(finishing, job, times, interval_ms);
        REQUIRE(is_done);
        transaction_allow_making_each(finishing->request->engine, &job->recipe->outputs, times);
        txn->now_ms += interval_ms * times;
    }
    return times;
}

void finishing_tell_of_loot(const Finishing *finishing, const Job *job) {
    if (job->recipe->loot) {
        LootRoll roll = loot_of_recipe(finishing->request->engine, job->owner, job->recipe, 1);
        loot_tell(finishing->request, &roll, &finishing->drops);
    }
}

void finishing_free(Finishing *finishing) {
    drops_free(&finishing->drops);
    free(finishing->taken.at);
    free(finishing->filled.at);
}
