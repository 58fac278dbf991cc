#include "warnings/loop_steps.h"

static void add_units(Terms *terms, size_t item, int64_t count) {
    LIST_EACH (i, *terms) {
        if (terms->at[i].item == item) {
            terms->at[i].count += count;
            return;
        }
    }
    LIST_ADD(*terms, (Term){item, count});
}

// Uses up chosen units of a kind.
static void add_chosen(Terms *spent, Terms *chosen, int64_t count) {
    while (count > 0) {
        REQUIRE(chosen->count > 0); // a loop loses nothing, not even of a kind
        Term *choice = &chosen->at[chosen->count - 1];
        int64_t units = MIN_OF(count, choice->count);
        add_units(spent, choice->item, units);
        count -= units;
        choice->count -= units;
        chosen->count -= choice->count == 0;
    }
}

static LoopStep step_of(const Economy *economy, RouteStep done, Terms *chosen) {
    LoopStep step = {done.exchange, done.times};
    LIST_EACH (i, done.exchange->spent) {
        Term term = done.exchange->spent.at[i];
        if (economy->items.at[term.item]) {
            add_units(&step.spent, term.item, term.count * done.times);
        } else {
            add_chosen(&step.spent, &chosen[term.item], term.count * done.times);
        }
    }
    LIST_EACH (i, done.exchange->made) {
        Term term = done.exchange->made.at[i];
        add_units(&step.made, term.item, term.count * done.times);
    }
    return step;
}

// In the economy's order, every choice comes before the crafts.
LoopSteps loop_steps_of(const Economy *economy, const RouteSteps *loop) {
    Terms *chosen = alloc_zeroed(economy->items.count, sizeof *chosen); // by kind
    LoopSteps steps = {0};
    LIST_EACH (i, *loop) {
        const Exchange *exchange = loop->at[i].exchange;
        if (exchange->kind == EXCHANGE_CHOOSE) {
            Terms *of_kind = &chosen[exchange->made.at[0].item];
            LIST_ADD(*of_kind, (Term){exchange->spent.at[0].item, loop->at[i].times});
        } else {
            LIST_ADD(steps, step_of(economy, loop->at[i], chosen));
        }
    }
    LIST_EACH (i, economy->items) {
        free(chosen[i].at);
    }
    free(chosen);
    return steps;
}

void loop_steps_free(LoopSteps *steps) {
    LIST_EACH (i, *steps) {
        free(steps->at[i].spent.at);
        free(steps->at[i].made.at);
    }
    free(steps->at);
}
