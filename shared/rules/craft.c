// Crafting: inputs leave storage, then outputs enter it, so a slot that is freed counts as room.
#include "play.h"

// A craft passes over bags with contents, so only a recipe that takes a bag walks the slots.
static int64_t spendable(const Inventory *inventory, const Item *item) {
    int64_t total = inventory_total(&CONFIRMED, inventory, item, PURPOSE_STORAGE);
    Walk walk = walk_over(&CONFIRMED, inventory, PURPOSE_STORAGE);
    while (item->opens && total && walk_next(&walk)) {
        total -= walk.stack.item == item && stack_length(walk.stack) ? walk.stack.count : 0;
    }
    return total;
}

int64_t times_craftable(const Inventory *inventory, const Recipe *recipe) {
    int64_t times = COUNT_MAX;
    LIST_EACH (i, recipe->inputs) {
        Amount input = recipe->inputs.at[i];
        int64_t enough_for = spendable(inventory, input.item) / input.count;
        times = MIN_OF(times, enough_for);
    }
    return times;
}

static bool take_inputs(Play *game, const Recipe *recipe, int64_t times) {
    LIST_EACH (i, recipe->inputs) {
        Amount input = recipe->inputs.at[i];
        if (withdraw(game->txn, game->reach->own, (Amount){input.item, input.count * times},
                     PURPOSE_STORAGE)) {
            return false;
        }
    }
    return true;
}

static bool add_outputs(Play *game, const Recipe *recipe, int64_t times) {
    LIST_EACH (i, recipe->outputs) {
        Amount output = recipe->outputs.at[i];
        if (insert_new(game->txn, game->reach->own, (Amount){output.item, output.count * times})) {
            return false;
        }
    }
    return true;
}

typedef struct {
    Play *game;
    const Recipe *recipe;
    size_t writes; // that its tries have made
} Search;

// The most times, up to `most`, for which `step` succeeds. The transaction ends up as it was.
static int64_t most_times(Search *search, int64_t most,
                          bool (*step)(Play *, const Recipe *, int64_t)) {
    Txn *txn = search->game->txn;
    int64_t works = 0;
    for (int64_t tried = most; works < most; tried = works + (most - works + 1) / 2) {
        size_t mark = txn_mark(txn);
        if (step(search->game, search->recipe, tried)) {
            works = tried;
        } else {
            most = tried - 1;
        }
        search->writes += 1 + txn_mark(txn) - mark;
        txn_rewind(txn, mark);
    }
    return works;
}

static bool take_and_add(Play *game, const Recipe *recipe, int64_t times) {
    return take_inputs(game, recipe, times) && add_outputs(game, recipe, times);
}

// Crafting more can succeed where less fails, by freeing a slot. But no number can work that does
// not fit the room that a larger one frees, so each round's result bounds the next. Where that
// closes in too slowly, a plain bisection finds a number that works.
static int64_t most_that_fit(Search *search, int64_t times) {
    enum { EXACT_WRITES_MAX = 20000 };
    Txn *txn = search->game->txn;
    while (search->writes < EXACT_WRITES_MAX) {
        size_t mark = txn_mark(txn);
        take_inputs(search->game, search->recipe, times);
        search->writes += txn_mark(txn) - mark;
        int64_t fitting = most_times(search, times, add_outputs);
        txn_rewind(txn, mark);
        if (fitting == times) {
            return times;
        }
        times = fitting;
    }
    return most_times(search, times, take_and_add);
}

Reason play_craft(Play *game, const WireCraft *craft) {
    if ((size_t)craft->recipe >= game->catalog->recipes.count) {
        return REASON_UNKNOWN_RECIPE;
    }
    const Recipe *recipe = game->catalog->recipes.at[craft->recipe];
    int64_t times = craft->times;
    if (craft->up_to) {
        Search search = {game, recipe};
        times = most_that_fit(&search, most_times(&search, times, take_inputs));
        times = MAX_OF(times, 1); // trying once names what is lacking
    }
    if (!take_inputs(game, recipe, times)) {
        return REASON_NOT_ENOUGH;
    }
    if (!add_outputs(game, recipe, times)) {
        return REASON_NO_ROOM;
    }
    game->value = times;
    return REASON_OK;
}
