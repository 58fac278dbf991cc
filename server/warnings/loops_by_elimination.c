// Fourier-Motzkin elimination. An item is taken out of the problem by joining each route that gains
// it to each that spends it. When no item is left, every loop has turned up as a single route.
//
// Routes could multiply without end, so the item that adds the least goes first, and a route is
// dropped when another does the same at a better rate. Most catalogs then only shrink.
#include "warnings/loop_search.h"

enum {
    // The allowance, in terms. The fixed part gives a small catalog room to be tangled.
    ALLOWANCE_FIXED = 100000,
    ALLOWANCE_PER_TERM = 8,
    BUCKETS_MIN = 1024,
    RANKS = 32,
    RIVALS_MAX = 8, // that a new route is compared with
};

typedef struct {
    const Route *route; // NULL once it is dropped
    size_t older_rival; // the previous candidate in its bucket, plus 1; or 0
} Candidate;

typedef struct {
    int64_t routes;
    int64_t terms; // of those routes
} Tally;

typedef LIST(size_t) Positions;

typedef struct {
    Positions candidates; // that name it, with those since dropped
    Tally gaining;
    Tally spending;
    size_t rank;   // the queue in which it waits; RANKS for none
    bool is_money; // some price names it
} ItemUses;

typedef struct {
    LoopSearch *search;
    LIST(Candidate) candidates;
    size_t *buckets; // by a hash of a route's items: the newest candidate, plus 1; or 0
    size_t bucket_count;
    ItemUses *items;
    Positions queues[RANKS]; // of items; an entry is stale if the item's rank has changed
    bool is_complete;
} Elimination;

// The logarithm of the number of terms that taking the item out would add. Money waits a little
// longer, so that it is the item in which a loop's gain is left.
static size_t rank_of(const ItemUses *uses) {
    Tally gaining = uses->gaining;
    Tally spending = uses->spending;
    int64_t growth = gaining.terms * (spending.routes - 1) + spending.terms * (gaining.routes - 1) -
                     2 * gaining.routes * spending.routes;
    size_t rank = uses->is_money ? 1 : 0;
    for (; growth > 0 && rank < RANKS - 1; growth /= 2) {
        rank++;
    }
    return rank;
}

// `change` is 1 for a route that comes, and -1 for one that goes.
static void tally_route(Elimination *work, const Route *route, int64_t change) {
    for (size_t i = 0; i < route->count; i++) {
        ItemUses *uses = &work->items[route->net[i].item];
        Tally *tally = route->net[i].count > 0 ? &uses->gaining : &uses->spending;
        tally->routes += change;
        tally->terms += change * (int64_t)route->count;
        size_t rank = rank_of(uses);
        if (rank != uses->rank) {
            uses->rank = rank;
            LIST_ADD(work->queues[rank], route->net[i].item);
        }
    }
}

static void drop(Elimination *work, Candidate *candidate) {
    tally_route(work, candidate->route, -1);
    candidate->route = NULL;
}

// Whether `a` can stand in for `b` in every loop. Rounding here can lose a loop whose gain is tiny,
// but never invents one.
static bool is_as_good(const Route *a, const Route *b) {
    if (a->count != b->count || (a->is_limited && !b->is_limited)) {
        return false;
    }
    bool is_better = false;
    for (size_t i = 0; i < a->count; i++) {
        double a_rate = (double)a->net[i].count / (double)llabs(a->net[0].count);
        double b_rate = (double)b->net[i].count / (double)llabs(b->net[0].count);
        if (a->net[i].item != b->net[i].item || a_rate < b_rate) {
            return false;
        }
        is_better |= a_rate > b_rate;
    }
    return is_better || a->has_leftovers || !b->has_leftovers;
}

// Routes that gain and spend the same items share a bucket.
static size_t *bucket_of(const Elimination *work, const Route *route) {
    uint64_t hash = 0;
    for (size_t i = 0; i < route->count; i++) {
        hash += 2 * route->net[i].item + (route->net[i].count > 0) + 1;
        hash *= UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    return &work->buckets[hash % work->bucket_count];
}

// Drops the rivals that the route beats. Returns false if one of them is as good.
static bool holds_its_own(Elimination *work, const Route *route, size_t *link) {
    for (size_t compared = 0; *link && compared < RIVALS_MAX;) {
        REQUIRE(*link <= work->candidates.count);
        Candidate *rival = &work->candidates.at[*link - 1];
        if (rival->route && is_as_good(rival->route, route)) {
            return false;
        }
        if (rival->route && is_as_good(route, rival->route)) {
            drop(work, rival);
        }
        if (rival->route) {
            link = &rival->older_rival;
            compared++;
        } else {
            *link = rival->older_rival;
        }
    }
    return true;
}

static size_t count_gains(const Route *route) {
    size_t gains = 0;
    for (size_t i = 0; i < route->count; i++) {
        gains += route->net[i].count > 0;
    }
    return gains;
}

// NULL stands for a route that could not be made.
static void consider(Elimination *work, const Route *route) {
    if (route == NULL) {
        work->is_complete = false;
        return;
    }
    if (route_is_loop(route)) {
        LIST_ADD(work->search->loops, route);
        return;
    }
    size_t *bucket = bucket_of(work, route);
    // A loop through a route that only spends would be a loop without it too.
    if (count_gains(route) == 0 || !holds_its_own(work, route, bucket)) {
        return;
    }
    for (size_t i = 0; i < route->count; i++) {
        LIST_ADD(work->items[route->net[i].item].candidates, work->candidates.count);
    }
    LIST_ADD(work->candidates, (Candidate){route, *bucket});
    *bucket = work->candidates.count;
    tally_route(work, route, 1);
}

static void eliminate(Elimination *work, size_t item) {
    RoutePool *pool = &work->search->pool;
    Positions *positions = &work->items[item].candidates;
    Routes gaining = {0};
    Routes spending = {0};
    LIST_EACH (i, *positions) {
        Candidate *candidate = &work->candidates.at[positions->at[i]];
        if (candidate->route) {
            Routes *side = route_gain(candidate->route, item) > 0 ? &gaining : &spending;
            LIST_ADD(*side, candidate->route);
            drop(work, candidate);
        }
    }
    positions->count = 0;
    for (size_t i = 0; i < gaining.count && pool->allowance; i++) {
        LIST_EACH (j, spending) {
            consider(work, route_join(pool, gaining.at[i], spending.at[j], item));
        }
        if (count_gains(gaining.at[i]) > 1) {
            consider(work, route_leaving(pool, gaining.at[i], item));
        }
    }
    free(gaining.at);
    free(spending.at);
}

// Takes an item of the lowest rank. Returns false if none is left.
static bool take_next_item(Elimination *work, size_t *item) {
    for (size_t rank = 0; rank < RANKS; rank++) {
        Positions *queue = &work->queues[rank];
        while (queue->count) {
            *item = queue->at[--queue->count];
            if (work->items[*item].rank == rank) {
                work->items[*item].rank = RANKS;
                return true;
            }
        }
    }
    return false;
}

bool find_loops_by_elimination(LoopSearch *search) {
    const Economy *economy = search->economy;
    Elimination work = {
        .search = search, .bucket_count = BUCKETS_MIN + economy->terms, .is_complete = true};
    work.buckets = alloc_zeroed(work.bucket_count, sizeof *work.buckets);
    work.items = alloc_zeroed(economy->items.count, sizeof *work.items);
    size_t *prices = economy_count_prices(economy);
    LIST_EACH (i, economy->items) {
        work.items[i] = (ItemUses){.rank = RANKS, .is_money = prices[i] > 0};
    }
    free(prices);
    search->pool.allowance = ALLOWANCE_FIXED + ALLOWANCE_PER_TERM * economy->terms;
    LIST_EACH (i, search->exchanges) {
        consider(&work, search->exchanges.at[i]);
    }
    size_t item = 0;
    while (search->pool.allowance && take_next_item(&work, &item)) {
        eliminate(&work, item);
    }
    LIST_EACH (i, economy->items) {
        free(work.items[i].candidates.at);
    }
    for (size_t rank = 0; rank < RANKS; rank++) {
        free(work.queues[rank].at);
    }
    free(work.items);
    free(work.buckets);
    free(work.candidates.at);
    return work.is_complete && search->pool.allowance;
}
