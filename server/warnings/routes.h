// A route is some exchanges, each done a whole number of times, and what they add up to. Its
// arithmetic is exact, so a route that shows a gain has one.
#ifndef COFFER_ROUTES_H
#define COFFER_ROUTES_H

#include "warnings/economy.h"

// It never changes once it is made.
typedef struct Route {
    const Exchange *exchange; // if it is that one, done once; otherwise it has parts
    const struct Route *parts[2];
    int64_t times[2];
    int64_t volume;     // all units spent and made, which bounds every other number in it
    size_t length;      // its exchanges, with one that is in both parts counted twice
    bool is_limited;    // by some offer's stock
    bool has_leftovers; // it also gains an item that `net` no longer lists
    size_t count;
    Term net[]; // in the order of the items; negative for a loss, and never 0
} Route;

typedef LIST(const Route *) Routes;

// Owns routes, and bounds the time and memory that go into them.
typedef struct {
    LIST(Route *) owned;
    size_t allowance; // how many more terms may be added up or copied
} RoutePool;

typedef struct {
    const Exchange *exchange;
    int64_t times;
} RouteStep;

typedef LIST(RouteStep) RouteSteps;

// Frees all but the oldest `kept` routes.
void route_pool_cut(RoutePool *pool, size_t kept);
void route_pool_free(RoutePool *pool);

// This takes nothing from the allowance.
const Route *route_of(RoutePool *pool, const Exchange *exchange);

// These two return NULL if given NULL, if the allowance is used up, or if the result would be too
// long or its numbers too large.
// Repeats both routes until the second spends just as many of the item as the first gains.
const Route *route_join(RoutePool *pool, const Route *gains, const Route *spends, size_t item);
// The route with its gain of the item set aside as a leftover.
const Route *route_leaving(RoutePool *pool, const Route *route, size_t item);

// The net gain of the item.
int64_t route_gain(const Route *route, size_t item);
// Whether it gains something and loses nothing.
bool route_is_loop(const Route *route);
// Each exchange once, in the economy's order, with the least numbers of times that keep the
// proportions. The caller frees the list.
RouteSteps route_steps(const Route *route);

#endif
