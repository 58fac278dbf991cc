#include "warnings/loop_search.h"

LoopSearch loop_search_of(const Economy *economy) {
    LoopSearch search = {.economy = economy};
    LIST_EACH (i, economy->exchanges) {
        LIST_ADD(search.exchanges, route_of(&search.pool, &economy->exchanges.at[i]));
    }
    return search;
}

void loop_search_free(LoopSearch *search) {
    free(search->loops.at);
    free(search->exchanges.at);
    route_pool_free(&search->pool);
}
