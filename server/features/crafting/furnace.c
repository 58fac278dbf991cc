#include "crafting/furnace.h"

#include "crafting/laps.h"
#include "crafting/workload.h"
#include "rules/craft.h"

#include <string.h>

static size_t count_recipes(const Owner *chest) {
    const Layout *layout = chest->inventory->layout;
    return layout ? layout->auto_craft.count : 0;
}

static bool take_one(Txn *txn, const Job *job) {
    const Inventory *inventory = job->owner->inventory;
    return craft_has_tools(txn, inventory, job->recipe) &&
           craft_take_inputs(txn, inventory, job->recipe, 1);
}

// An item can be both an ingredient and a tool, by its kinds.
static bool leaves_tools(const Txn *txn, const Job *job, int64_t crafts) {
    (void)crafts;
    return craft_has_tools(txn, job->owner->inventory, job->recipe);
}

static Job job_at(Owner *chest, size_t index) {
    return (Job){chest, chest->inventory->layout->auto_craft.at[index], .take_one = take_one,
                 .leaves_enough = leaves_tools};
}

// The first that can run, of those with that key unless it is NULL. It has no recipe if none can.
static Job choose(Engine *engine, Owner *chest, const char *key) {
    for (size_t i = 0; i < count_recipes(chest); i++) {
        Job job = job_at(chest, i);
        if ((key == NULL || strcmp(key, job.recipe->key) == 0) && job_can_finish(engine, &job)) {
            return job;
        }
    }
    return (Job){0};
}

// No two laps need be alike while a recipe with loot is among them.
static uint64_t recipes_with_inputs(Txn *txn, const Job *under_way, int64_t crafts) {
    (void)crafts;
    REQUIRE(count_recipes(under_way->owner) <= 64);
    uint64_t recipes = 0;
    size_t mark = txn_mark(txn);
    for (size_t i = 0; i < count_recipes(under_way->owner); i++) {
        Job job = job_at(under_way->owner, i);
        bool has_inputs = take_one(txn, &job);
        txn_rewind(txn, mark);
        if (has_inputs && job.recipe->loot) {
            return 0;
        }
        recipes |= has_inputs ? UINT64_C(1) << i : 0;
    }
    return recipes;
}

// Whether it is a furnace, or was one under an earlier catalog.
static bool is_of_concern(const Owner *chest) {
    const Workload *workload = workload_find(chest);
    return count_recipes(chest) || (workload && workload->due_ms != DUE_NEVER);
}

int64_t furnace_due_ms(const Engine *engine, const Owner *chest) {
    return is_of_concern(chest) ? workload_due_ms(engine, workload_find(chest)) : DUE_NEVER;
}

void furnace_review(Engine *engine, Owner *chest) {
    if (!is_of_concern(chest)) {
        return;
    }
    Workload *workload = workload_of(chest);
    Orders *orders = &workload->orders;
    if (orders->count && !choose(engine, chest, orders->at[0].recipe).recipe) {
        orders->count = 0;
    }
    const Recipe *next = orders->count ? NULL : choose(engine, chest, NULL).recipe;
    if (next) {
        int64_t now_ms = transaction_slots(engine)->now_ms;
        Order order = {.times = 1, .begins_ms = now_ms, .ends_ms = now_ms + next->duration_ms};
        slice_copy_text(slice_of(next->key), order.recipe, sizeof order.recipe);
        LIST_ADD(*orders, order);
    }
    if (orders->count) {
        workload->due_ms = orders->at[0].ends_ms;
    } else {
        workload->due_ms = count_recipes(chest) ? DUE_AFTER_A_CHANGE : DUE_NEVER;
    }
    workload_save(engine, chest);
}

// The review that follows the commit begins the next craft.
static void forget_finished(Request *request, const Effect *effect) {
    (void)request;
    workload_of(effect->owner)->orders.count = 0;
}

// Its work only uses up inputs and room. So a recipe that is chosen twice running stays the choice
// for as long as it can run.
static void work_on(Finishing *finishing, Job job) {
    Request *request = finishing->request;
    for (int singles = 1;; singles++) {
        bool is_finished = finish_one(finishing, &job);
        REQUIRE(is_finished);
        Job next = choose(request->engine, job.owner, NULL);
        if (next.recipe && next.recipe == job.recipe &&
            finish_more(finishing, &job, COUNT_MAX, next.recipe->duration_ms)) {
            next = choose(request->engine, job.owner, NULL);
        }
        if (next.recipe == NULL || singles == SINGLE_CRAFTS_MAX ||
            request->txn->now_ms + next.recipe->duration_ms > finishing->until_ms) {
            return;
        }
        request->txn->now_ms += next.recipe->duration_ms;
        job = next;
    }
}

Reason furnace_run(Request *request, Owner *chest, int64_t until_ms) {
    transaction_touch(request->engine, chest);
    const Workload *workload = workload_find(chest);
    const Order *order = workload && workload->orders.count ? workload->orders.at : NULL;
    if (order == NULL || order->ends_ms > request->txn->now_ms) {
        return REASON_OK; // a new catalog calls only for a review
    }
    Job job = choose(request->engine, chest, order->recipe);
    if (job.recipe) {
        Finishing finishing = {request, until_ms};
        laps_skip(&finishing, &job, recipes_with_inputs);
        work_on(&finishing, job);
        finishing_free(&finishing);
    }
    return request_later(request, (Effect){forget_finished, chest});
}
