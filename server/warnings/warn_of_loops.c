// Runs the searches for loops, and picks the ones to warn of. One wrong price can make thousands.
#include "warnings/loop_search.h"
#include "warnings/loop_text.h"
#include "warnings/warnings.h"

enum {
    LISTED_LOOPS_MAX = 20,
    EXAMINED_STEPS_MAX = 100000, // in all loops, with those that repeat a listed one
};

typedef struct {
    const Route *route;
    size_t position; // breaks ties, so that the order is the same with every qsort
} Found;

// Those without end come first, and then the shorter.
static int compare_found(const void *a, const void *b) {
    const Found *first = a;
    const Found *second = b;
    if (first->route->is_limited != second->route->is_limited) {
        return first->route->is_limited ? 1 : -1;
    }
    if (first->route->length != second->route->length) {
        return first->route->length > second->route->length ? 1 : -1;
    }
    return (first->position > second->position) - (first->position < second->position);
}

// Loops that earn by the same sales most likely come of the same mistake. So this is whether
// `steps` has all the sales of `listed` or, if that has none, all its steps.
static bool repeats(const RouteSteps *steps, const RouteSteps *listed) {
    size_t sales = 0;
    LIST_EACH (i, *listed) {
        sales += listed->at[i].exchange->kind == EXCHANGE_SELL;
    }
    // Both are in the economy's order, which has sales last.
    size_t wanted = sales ? listed->count - sales : 0;
    for (size_t i = 0; i < steps->count && wanted < listed->count; i++) {
        wanted += steps->at[i].exchange == listed->at[wanted].exchange;
    }
    return wanted == listed->count;
}

static bool repeats_any(const RouteSteps *steps, const RouteSteps *listed, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (repeats(steps, &listed[i])) {
            return true;
        }
    }
    return false;
}

static void warn_of_loop(const Economy *economy, const RouteSteps *steps, Faults *faults) {
    Buffer text = {0};
    loop_describe(&text, economy, steps);
    faults_add_warning(faults, "%s", buffer_text(&text));
    buffer_free(&text);
}

static void list_loops(const LoopSearch *search, Faults *faults) {
    size_t count = search->loops.count;
    Found *found = alloc_zeroed(count, sizeof *found);
    for (size_t i = 0; i < count; i++) {
        found[i] = (Found){search->loops.at[i], i};
    }
    qsort(found, count, sizeof *found, compare_found);
    RouteSteps listed[LISTED_LOOPS_MAX];
    size_t listed_count = 0;
    for (size_t i = 0, examined = 0; i < count && examined < EXAMINED_STEPS_MAX; i++) {
        examined += found[i].route->length;
        RouteSteps steps = route_steps(found[i].route);
        if (repeats_any(&steps, listed, listed_count)) {
            free(steps.at);
        } else if (listed_count < LISTED_LOOPS_MAX) {
            warn_of_loop(search->economy, &steps, faults);
            listed[listed_count++] = steps;
        } else {
            faults_add_warning(faults, "there are more loops; only %d are listed",
                               LISTED_LOOPS_MAX);
            free(steps.at);
            break;
        }
    }
    for (size_t i = 0; i < listed_count; i++) {
        free(listed[i].at);
    }
    free(found);
}

void warn_of_loops(const Catalog *catalog, Faults *faults) {
    Economy economy = economy_of(catalog);
    LoopSearch search = loop_search_of(&economy);
    if (search.exchanges.count && !find_loops_by_elimination(&search)) {
        find_loops_by_cost(&search);
    }
    if (search.loops.count) {
        list_loops(&search, faults);
    }
    loop_search_free(&search);
    economy_free(&economy);
}
