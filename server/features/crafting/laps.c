#include "crafting/laps.h"

#include "rules/allowance.h"
#include "rules/placing.h"
#include "slots/held.h"
#include "slots/traits.h"

// Fewer are quick enough one by one, and the ledger then has all that they made.
enum { SKIPPED_LAPS_MIN = 100 };

typedef struct {
    SlotRef ref;
    Stack stack; // retained
} Placed;

typedef LIST(Placed) Placements;

// The owner as it was when an earlier craft was due. It is taken anew after 1, 2, 4... steps, which
// finds a lap of any length (Brent's algorithm).
typedef struct {
    Placements stacks;
    int64_t at_ms;
    const Recipe *recipe;
    Order order;
    uint64_t choices;
    int64_t steps;      // since it was taken
    int64_t steps_kept; // 0 if there is none
} Start;

typedef struct {
    const Start *start;
    Placements stacks; // at its end
    int64_t ends_ms;
    int64_t duration_ms;
    int64_t crafts; // of a queue's order
} Lap;

static void placements_free(Placements *stacks) {
    LIST_EACH (i, *stacks) {
        stack_release(stacks->at[i].stack);
    }
    free(stacks->at);
}

static void release_start(void *state) {
    Start *start = state;
    placements_free(&start->stacks);
    *start = (Start){0};
}

static const AttachmentType START = {sizeof(Start), release_start};

void laps_forget(Owner *owner) {
    Start *start = attachment_find(&owner->attachments, &START);
    if (start) {
        release_start(start);
    }
}

// An open bag is listed by its contents.
static Placements list_stacks(const Txn *txn, const Inventory *inventory) {
    Placements stacks = {0};
    for (Walk walk = walk_over(txn, inventory, PURPOSES_ALL); walk_next(&walk);) {
        if (!container_holds_bags(walk.ref.container) || !walk.stack.item->opens) {
            LIST_ADD(stacks, (Placed){walk.ref, stack_retain(walk.stack)});
        }
    }
    return stacks;
}

// Whether a later stack has taken the place of one like it.
static bool is_renewed(Stack before, Stack after, int64_t duration_ms) {
    Age age = stack_age(before);
    return age_is_running(age) && before.item == after.item && before.count == after.count &&
           before.marks == after.marks && before.is_turned == after.is_turned &&
           details_are_equal(stack_details(before), stack_details(after)) &&
           ages_are_equal((Age){age.time_ms + duration_ms, age.slowing}, stack_age(after));
}

static bool counts_towards_a_limit(const Container *container, Stack units) {
    const ContainerPlan *plan = container ? container_plan(&CONFIRMED, container) : NULL;
    if (plan == NULL) {
        return false;
    }
    LIST_EACH (i, plan->caps) {
        if (cap_covers(&plan->caps.at[i], units.item)) {
            return true;
        }
    }
    return (plan->max_weight && stack_unit_weight(units)) ||
           counts_towards_a_limit(container->bag_slot.container, units);
}

// Held units count towards the limits of the container that they came from, so using them up can
// make room that the next lap would use. Those of another order are not used up, but come back.
static bool is_plain_input(const Lap *lap, Placed input) {
    const Container *container = input.ref.container;
    return container->purpose != PURPOSE_HELD ||
           (container->lane == lap->start->order.lane &&
            !counts_towards_a_limit(held_origin(container), input.stack));
}

// How many more such laps one slot allows.
static int64_t most_by_slot(const Lap *lap, Placed before, Placed after) {
    if (!slot_refs_are_equal(before.ref, after.ref)) {
        return 0;
    }
    if (is_renewed(before.stack, after.stack, lap->duration_ms)) {
        return INT64_MAX;
    }
    int64_t spent = before.stack.count - after.stack.count;
    before.stack.count = after.stack.count;
    if (spent < 0 || !stacks_are_equal(before.stack, after.stack) ||
        (spent && !is_plain_input(lap, after))) {
        return 0;
    }
    int64_t while_fresh =
        (stack_first_spoils_ms(after.stack) - 1 - lap->ends_ms) / lap->duration_ms;
    return spent ? MIN_OF(while_fresh, (after.stack.count - 1) / spent) : while_fresh;
}

// A queue's laps are alike if they keep pace with its order, or if all their crafts are overdue.
static int64_t most_by_order(const Lap *lap) {
    const Order *order = &lap->start->order;
    int64_t craft_ms = order->ends_ms - order->begins_ms;
    int64_t lost_ms = lap->duration_ms - lap->crafts * craft_ms;
    if (order->times == 0 || lost_ms == 0) {
        return INT64_MAX;
    }
    int64_t overdue_ms = lap->start->at_ms - order->ends_ms - lap->crafts * craft_ms;
    if (overdue_ms < 0) {
        return 0;
    }
    return lost_ms > 0 ? INT64_MAX : overdue_ms / -lost_ms - 1;
}

static int64_t most_laps(const Lap *lap, int64_t clock_ms) {
    if (lap->duration_ms == 0 || lap->stacks.count != lap->start->stacks.count) {
        return 0;
    }
    int64_t most = MIN_OF((clock_ms - lap->ends_ms) / lap->duration_ms, most_by_order(lap));
    LIST_EACH (i, lap->stacks) {
        int64_t by_slot = most_by_slot(lap, lap->start->stacks.at[i], lap->stacks.at[i]);
        most = MIN_OF(most, by_slot);
    }
    return most;
}

static void repeat_lap(Txn *txn, const Lap *lap, int64_t times) {
    LIST_EACH (i, lap->stacks) {
        Stack before = lap->start->stacks.at[i].stack;
        Placed after = lap->stacks.at[i];
        if (before.count > after.stack.count) {
            slot_take(txn, after.ref, (before.count - after.stack.count) * times);
        } else if (is_renewed(before, after.stack, lap->duration_ms)) {
            Age age = stack_age(after.stack);
            age.time_ms += lap->duration_ms * times;
            Stack later = stack_with_age(after.stack, age);
            txn_write(txn, after.ref, later);
            stack_release(later);
        }
    }
}

// Returns how many it has skipped.
static int64_t skip(Finishing *finishing, const Job *job, Choices *choices, const Lap *lap) {
    Txn *txn = finishing->request->txn;
    size_t mark = txn_mark(txn);
    int64_t times = most_laps(lap, finishing->request->engine->clock.now_ms);
    for (; times >= SKIPPED_LAPS_MIN; times /= 2) {
        repeat_lap(txn, lap, times);
        if (choices(txn, job, lap->crafts * times) == lap->start->choices) {
            txn->now_ms += lap->duration_ms * times;
            finishing->until_ms = txn->now_ms;
            return times;
        }
        txn_rewind(txn, mark);
    }
    return 0;
}

int64_t laps_skip(Finishing *finishing, const Job *job, Choices *choices) {
    Txn *txn = finishing->request->txn;
    REQUIRE(txn_mark(txn) == 0);
    const Engine *engine = finishing->request->engine;
    bool is_far_behind =
        engine->clock.now_ms - txn->now_ms >= SKIPPED_LAPS_MIN * job->recipe->duration_ms;
    uint64_t open = is_far_behind && engine->catalog->has_spoiling ? choices(txn, job, 0) : 0;
    if (open == 0) {
        laps_forget(job->owner);
        return 0;
    }
    Start *start = attachment_get(&job->owner->attachments, &START);
    Lap lap = {start, list_stacks(txn, job->owner->inventory), txn->now_ms,
               txn->now_ms - start->at_ms, start->order.times - job->order.times};
    bool is_like_start = start->recipe == job->recipe && start->choices == open &&
                         start->order.number == job->order.number;
    int64_t skipped = is_like_start ? skip(finishing, job, choices, &lap) : 0;
    if (skipped) {
        release_start(start);
    } else if (++start->steps >= start->steps_kept) {
        placements_free(&start->stacks);
        *start = (Start){lap.stacks, txn->now_ms, job->recipe,
                         job->order, open,        .steps_kept = MAX_OF(2 * start->steps_kept, 1)};
        return 0;
    }
    placements_free(&lap.stacks);
    return lap.crafts * skipped;
}
