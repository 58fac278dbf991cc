// Two ways to find routes that gain something and lose nothing. To find them all is linear
// programming, which no known method does in linear time. So the first way is complete but may give
// up, and the second looks only for the usual kind of loop.
#ifndef COFFER_LOOP_SEARCH_H
#define COFFER_LOOP_SEARCH_H

#include "warnings/routes.h"

typedef struct {
    const Economy *economy;
    RoutePool pool;
    Routes exchanges; // a route for each of the economy's
    Routes loops;     // found so far; some may have the same steps
} LoopSearch;

LoopSearch loop_search_of(const Economy *economy);
void loop_search_free(LoopSearch *search);

// Both of these need an economy with at least one exchange.

// Finds a loop if there is any, and one that no stock limits if there is such a one. Returns false
// if it gave up on some routes, and so may have missed loops.
bool find_loops_by_elimination(LoopSearch *search);

// Finds loops that start from one common currency, get each input in the cheapest way, and sell.
void find_loops_by_cost(LoopSearch *search);

#endif
