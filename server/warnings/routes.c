#include "warnings/routes.h"

enum { ROUTE_LENGTH_MAX = 10000 };

static const int64_t VOLUME_MAX = INT64_C(1000000000000000000);

void route_pool_cut(RoutePool *pool, size_t kept) {
    while (pool->owned.count > kept) {
        free(pool->owned.at[--pool->owned.count]);
    }
}

void route_pool_free(RoutePool *pool) {
    route_pool_cut(pool, 0);
    free(pool->owned.at);
}

static Route *new_route(RoutePool *pool, size_t terms) {
    Route *route = alloc_zeroed(1, sizeof(Route) + terms * sizeof(Term));
    LIST_ADD(pool->owned, route);
    return route;
}

static bool take_allowance(RoutePool *pool, size_t terms) {
    bool is_enough = terms <= pool->allowance;
    pool->allowance = is_enough ? pool->allowance - terms : 0;
    return is_enough;
}

static int64_t common_divisor(int64_t a, int64_t b) {
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

// Adds to the last term if that is of the same item. Items must come in order.
static void append_term(Route *route, size_t item, int64_t count) {
    if (route->count && route->net[route->count - 1].item == item) {
        count += route->net[--route->count].count;
    }
    if (count != 0) {
        route->net[route->count++] = (Term){item, count};
    }
}

static int compare_terms(const void *a, const void *b) {
    size_t first = ((const Term *)a)->item;
    size_t second = ((const Term *)b)->item;
    return (first > second) - (first < second);
}

const Route *route_of(RoutePool *pool, const Exchange *exchange) {
    Route *route = new_route(pool, exchange->spent.count + exchange->made.count);
    *route = (Route){.exchange = exchange, .length = 1, .is_limited = exchange->has_stock};
    size_t count = 0;
    LIST_EACH (i, exchange->spent) {
        route->net[count++] = (Term){exchange->spent.at[i].item, -exchange->spent.at[i].count};
    }
    LIST_EACH (i, exchange->made) {
        route->net[count++] = exchange->made.at[i];
    }
    qsort(route->net, count, sizeof(Term), compare_terms);
    for (size_t i = 0; i < count; i++) {
        route->volume += llabs(route->net[i].count);
        append_term(route, route->net[i].item, route->net[i].count);
    }
    return route;
}

static void add_up_parts(Route *route) {
    const Route *a = route->parts[0];
    const Route *b = route->parts[1];
    for (size_t i = 0, j = 0; i < a->count || j < b->count;) {
        if (j == b->count || (i < a->count && a->net[i].item < b->net[j].item)) {
            append_term(route, a->net[i].item, a->net[i].count * route->times[0]);
            i++;
        } else {
            append_term(route, b->net[j].item, b->net[j].count * route->times[1]);
            j++;
        }
    }
}

const Route *route_join(RoutePool *pool, const Route *gains, const Route *spends, size_t item) {
    if (gains == NULL || spends == NULL || !take_allowance(pool, gains->count + spends->count)) {
        return NULL;
    }
    int64_t gained = route_gain(gains, item);
    int64_t spent = -route_gain(spends, item);
    REQUIRE(gained > 0 && spent > 0);
    int64_t divisor = common_divisor(gained, spent);
    int64_t times[2] = {spent / divisor, gained / divisor};
    if (times[0] > VOLUME_MAX / gains->volume || times[1] > VOLUME_MAX / spends->volume) {
        return NULL;
    }
    int64_t volume = times[0] * gains->volume + times[1] * spends->volume;
    size_t length = gains->length + spends->length;
    if (volume > VOLUME_MAX || length > ROUTE_LENGTH_MAX) {
        return NULL;
    }
    Route *route = new_route(pool, gains->count + spends->count);
    *route = (Route){.parts = {gains, spends},
                     .times = {times[0], times[1]},
                     .volume = volume,
                     .length = length,
                     .is_limited = gains->is_limited || spends->is_limited,
                     .has_leftovers = gains->has_leftovers || spends->has_leftovers};
    add_up_parts(route);
    return route;
}

const Route *route_leaving(RoutePool *pool, const Route *route, size_t item) {
    if (route == NULL || !take_allowance(pool, route->count)) {
        return NULL;
    }
    REQUIRE(route_gain(route, item) > 0);
    Route *rest = new_route(pool, route->count);
    *rest = *route;
    rest->has_leftovers = true;
    rest->count = 0;
    for (size_t i = 0; i < route->count; i++) {
        if (route->net[i].item != item) {
            rest->net[rest->count++] = route->net[i];
        }
    }
    return rest;
}

int64_t route_gain(const Route *route, size_t item) {
    for (size_t i = 0; i < route->count; i++) {
        if (route->net[i].item == item) {
            return route->net[i].count;
        }
    }
    return 0;
}

bool route_is_loop(const Route *route) {
    for (size_t i = 0; i < route->count; i++) {
        if (route->net[i].count < 0) {
            return false;
        }
    }
    return route->count > 0 || route->has_leftovers;
}

// An exchange may be listed many times. This does not recurse, since parts can nest thousands deep.
static RouteSteps unfold(const Route *route) {
    typedef struct {
        const Route *route;
        int64_t times;
    } Part;
    RouteSteps steps = {0};
    LIST(Part) parts = {0};
    LIST_ADD(parts, (Part){route, 1});
    while (parts.count) {
        Part part = parts.at[--parts.count];
        if (part.route->exchange) {
            LIST_ADD(steps, (RouteStep){part.route->exchange, part.times});
            continue;
        }
        for (size_t i = 0; i < 2; i++) {
            LIST_ADD(parts, (Part){part.route->parts[i], part.times * part.route->times[i]});
        }
    }
    free(parts.at);
    return steps;
}

static int compare_steps(const void *a, const void *b) {
    const Exchange *first = ((const RouteStep *)a)->exchange;
    const Exchange *second = ((const RouteStep *)b)->exchange;
    return (first > second) - (first < second);
}

RouteSteps route_steps(const Route *route) {
    RouteSteps steps = unfold(route);
    REQUIRE(steps.at != NULL);
    qsort(steps.at, steps.count, sizeof *steps.at, compare_steps);
    size_t last = 0;
    for (size_t i = 1; i < steps.count; i++) {
        if (steps.at[i].exchange == steps.at[last].exchange) {
            steps.at[last].times += steps.at[i].times;
        } else {
            steps.at[++last] = steps.at[i];
        }
    }
    steps.count = last + 1;
    int64_t divisor = 0;
    LIST_EACH (i, steps) {
        divisor = common_divisor(divisor, steps.at[i].times);
    }
    REQUIRE(divisor > 0);
    LIST_EACH (i, steps) {
        steps.at[i].times /= divisor;
    }
    return steps;
}
