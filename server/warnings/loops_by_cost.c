// Works out the cheapest way to get each item for one currency, as Bellman-Ford does for paths, and
// then tries each exchange with inputs got in that way and with its outputs sold.
//
// Floating point only picks the routes that are worth making. They are then added up exactly.
#include "warnings/loop_search.h"

enum {
    CURRENCIES_MAX = 8,
    PASSES_MAX = 32,
    // The allowance for each currency, in terms.
    ALLOWANCE_FIXED = 100000,
    ALLOWANCE_PER_TERM = 16,
};

static const double ROUNDING = 1e-12; // a share of a sum that is more than its error

// A route that names only one item and the currency.
typedef struct {
    const Route *route; // NULL if none is known
    double price;       // of one unit
} Quote;

typedef struct {
    LoopSearch *search;
    size_t currency;
    Quote *supplies; // by item: the cheapest way to get it
    Quote *sales;    // by item: the best single exchange of it for the currency
} Market;

typedef struct {
    double cost;
    double proceeds;
} Estimate;

static Quote quote_for(const Market *market, const Route *route, size_t item) {
    return (Quote){route,
                   (double)-route_gain(route, market->currency) / (double)route_gain(route, item)};
}

static void find_sales(Market *market) {
    LIST_EACH (i, market->search->exchanges) {
        const Route *route = market->search->exchanges.at[i];
        if (route->count != 2 || route_gain(route, market->currency) <= 0) {
            continue;
        }
        Term sold = route->net[route->net[0].item == market->currency ? 1 : 0];
        Quote quote = quote_for(market, route, sold.item);
        if (sold.count < 0 && quote.price > market->sales[sold.item].price) {
            market->sales[sold.item] = quote;
        }
    }
}

// Returns false if some input cannot be had for the currency.
static bool estimate(const Market *market, const Route *exchange, Estimate *sums) {
    *sums = (Estimate){0};
    for (size_t i = 0; i < exchange->count; i++) {
        Term term = exchange->net[i];
        if (term.count > 0) {
            sums->proceeds += (double)term.count * market->sales[term.item].price;
        } else if (market->supplies[term.item].price > 0) {
            sums->cost -= (double)term.count * market->supplies[term.item].price;
        } else {
            return false;
        }
    }
    return true;
}

// The exchange with its inputs supplied, and with its outputs but `kept` sold or else left over.
// NULL if that route cannot be made.
static const Route *settle(const Market *market, const Route *exchange, size_t kept) {
    RoutePool *pool = &market->search->pool;
    const Route *route = exchange;
    for (size_t i = 0; route && i < exchange->count; i++) {
        size_t item = exchange->net[i].item;
        if (item == kept || item == market->currency) {
            continue;
        }
        if (exchange->net[i].count < 0) {
            route = route_join(pool, market->supplies[item].route, route, item);
        } else if (market->sales[item].route) {
            route = route_join(pool, route, market->sales[item].route, item);
        } else {
            route = route_leaving(pool, route, item);
        }
    }
    return route;
}

// Returns whether the exchange is a cheaper way to get some item.
static bool lower_costs(Market *market, const Route *exchange) {
    Estimate sums;
    if (!estimate(market, exchange, &sums)) {
        return false;
    }
    bool has_lowered = false;
    for (size_t i = 0; i < exchange->count; i++) {
        Term term = exchange->net[i];
        Quote *supply = &market->supplies[term.item];
        // The other outputs are sold, and so pay a part of the cost.
        double price =
            (sums.cost - sums.proceeds) / (double)term.count + market->sales[term.item].price;
        if (term.count < 0 || term.item == market->currency ||
            (supply->route && price >= supply->price * (1 - ROUNDING))) {
            continue;
        }
        const Route *route = price > 0 ? settle(market, exchange, term.item) : NULL;
        if (route && route_gain(route, market->currency) < 0) {
            *supply = quote_for(market, route, term.item);
            has_lowered = true;
        }
    }
    return has_lowered;
}

static void find_supplies(Market *market) {
    bool has_lowered = true;
    for (size_t pass = 0; pass < PASSES_MAX && has_lowered; pass++) {
        has_lowered = false;
        LIST_EACH (i, market->search->exchanges) {
            has_lowered |= lower_costs(market, market->search->exchanges.at[i]);
        }
    }
}

static void find_loops_in(LoopSearch *search, size_t currency) {
    size_t items = search->economy->items.count;
    Market market = {search, currency, alloc_zeroed(items, sizeof(Quote)),
                     alloc_zeroed(items, sizeof(Quote))};
    market.supplies[currency].price = market.sales[currency].price = 1;
    size_t allowance = ALLOWANCE_FIXED + ALLOWANCE_PER_TERM * search->economy->terms;
    search->pool.allowance = allowance;
    find_sales(&market);
    find_supplies(&market);
    // The supplies that were found are of use even if they took the whole allowance.
    search->pool.allowance = allowance;
    LIST_EACH (i, search->exchanges) {
        const Route *exchange = search->exchanges.at[i];
        Estimate sums;
        if (estimate(&market, exchange, &sums) && sums.proceeds >= sums.cost * (1 - ROUNDING)) {
            const Route *route = settle(&market, exchange, currency);
            if (route && route_is_loop(route)) {
                LIST_ADD(search->loops, route);
            }
        }
    }
    free(market.supplies);
    free(market.sales);
}

void find_loops_by_cost(LoopSearch *search) {
    size_t *prices = economy_count_prices(search->economy);
    for (size_t tried = 0; tried < CURRENCIES_MAX; tried++) {
        size_t commonest = 0;
        LIST_EACH (item, search->economy->items) {
            commonest = prices[item] > prices[commonest] ? item : commonest;
        }
        if (prices[commonest] == 0) {
            break;
        }
        prices[commonest] = 0;
        size_t routes = search->pool.owned.count;
        size_t loops = search->loops.count;
        find_loops_in(search, commonest);
        if (search->loops.count == loops) {
            route_pool_cut(&search->pool, routes);
        }
    }
    free(prices);
}
