#include "rules/craft.h"

#include "rules/action.h"
#include "rules/needs.h"

typedef struct {
    Txn *txn;
    const Inventory *inventory;
    const Recipe *recipe;
    size_t writes; // that a search's tries have made
} Crafting;

static bool names_kinds(const Recipe *recipe) {
    return recipe->any.count || recipe->any_tools.count;
}

static bool has_flags(const Map *flags, const Recipe *recipe) {
    LIST_EACH (i, recipe->flags) {
        if (flags == NULL || !map_get(flags, slice_of(recipe->flags.at[i]))) {
            return false;
        }
    }
    return true;
}

bool craft_has_tools(const Txn *txn, const Inventory *inventory, const Recipe *recipe) {
    if (recipe->any_tools.count) {
        return needs_have_tools(txn, inventory, recipe);
    }
    LIST_EACH (i, recipe->tools) {
        Amount tool = recipe->tools.at[i];
        if (inventory_total(txn, inventory, tool.item, PURPOSES_CARRIED) < tool.count) {
            return false;
        }
    }
    return true;
}

// A craft passes over bags with contents, so only a recipe that takes a bag walks the slots.
static int64_t spendable(const Txn *txn, const Inventory *inventory, const Item *item) {
    int64_t total = inventory_total(txn, inventory, item, PURPOSE_STORAGE);
    Walk walk = walk_over(txn, inventory, PURPOSE_STORAGE);
    while (item->opens && total && walk_next(&walk)) {
        total -= walk.stack.item == item && stack_length(walk.stack) ? walk.stack.count : 0;
    }
    return total;
}

int64_t craft_times_supplied(const Txn *txn, const Inventory *inventory, const Recipe *recipe) {
    if (names_kinds(recipe)) {
        return needs_times_supplied(txn, inventory, recipe);
    }
    int64_t times = COUNT_MAX;
    LIST_EACH (i, recipe->inputs) {
        Amount input = recipe->inputs.at[i];
        int64_t enough_for = spendable(txn, inventory, input.item) / input.count;
        times = MIN_OF(times, enough_for);
    }
    return times;
}

int64_t craft_times_possible(const Inventory *inventory, const Map *flags, const Recipe *recipe) {
    if (recipe->is_opaque || !has_flags(flags, recipe) ||
        !craft_has_tools(&CONFIRMED, inventory, recipe)) {
        return 0;
    }
    return craft_times_supplied(&CONFIRMED, inventory, recipe);
}

bool craft_take_inputs(Txn *txn, const Inventory *inventory, const Recipe *recipe, int64_t times) {
    REQUIRE(times >= 0 && times <= COUNT_MAX);
    if (names_kinds(recipe)) {
        return needs_take_inputs(txn, inventory, recipe, times);
    }
    LIST_EACH (i, recipe->inputs) {
        Amount input = {recipe->inputs.at[i].item, recipe->inputs.at[i].count * times};
        if (inventory_withdraw(txn, inventory, input, PURPOSE_STORAGE)) {
            return false;
        }
    }
    return true;
}

static bool take_inputs(const Crafting *job, int64_t times) {
    return craft_take_inputs(job->txn, job->inventory, job->recipe, times);
}

Intake craft_outlet(const Inventory *inventory) {
    Intake outlet = {0};
    LIST_EACH (i, inventory->containers) {
        if (inventory->containers.at[i]->purpose == PURPOSE_OUTPUT) {
            outlet.at[outlet.count++] = inventory->containers.at[i];
        }
    }
    return outlet.count ? outlet : intake_of(inventory, NULL);
}

bool craft_add_outputs(Txn *txn, const Inventory *inventory, const Recipe *recipe, int64_t times) {
    Intake outlet = craft_outlet(inventory);
    Stack units = {0};
    for (size_t i = 0; i < recipe->outputs.count && units.count == 0; i++) {
        Amount output = recipe->outputs.at[i];
        units = stack_create(output.item, output.count * times);
        intake_insert(txn, &outlet, &units);
        stack_release(units);
    }
    return units.count == 0;
}

static bool add_outputs(const Crafting *job, int64_t times) {
    return craft_add_outputs(job->txn, job->inventory, job->recipe, times);
}

// The most times, up to `most`, for which `step` succeeds. The transaction ends up as it was.
static int64_t most_times(Crafting *job, int64_t most, bool (*step)(const Crafting *, int64_t)) {
    int64_t works = 0;
    for (int64_t tried = most; works < most; tried = works + (most - works + 1) / 2) {
        size_t mark = txn_mark(job->txn);
        if (step(job, tried)) {
            works = tried;
        } else {
            most = tried - 1;
        }
        job->writes += 1 + txn_mark(job->txn) - mark;
        txn_rewind(job->txn, mark);
    }
    return works;
}

static bool take_and_add(const Crafting *job, int64_t times) {
    return take_inputs(job, times) && add_outputs(job, times);
}

// Crafting more can succeed where less fails, by freeing a slot. But no number can work that does
// not fit the room that a larger one frees, so each round's result bounds the next. Where that
// closes in too slowly, a plain bisection finds a number that works.
static int64_t most_that_fit(Crafting *job, int64_t times) {
    enum { EXACT_WRITES_MAX = 20000 };
    while (job->writes < EXACT_WRITES_MAX) {
        size_t mark = txn_mark(job->txn);
        take_inputs(job, times);
        job->writes += txn_mark(job->txn) - mark;
        if (names_kinds(job->recipe)) { // choosing among the stacks takes as long as writing them
            job->writes += (size_t)inventory_stacks(job->txn, job->inventory);
        }
        int64_t fitting = most_times(job, times, add_outputs);
        txn_rewind(job->txn, mark);
        if (fitting == times) {
            return times;
        }
        times = fitting;
    }
    return most_times(job, times, take_and_add);
}

static int64_t most_supplied(Crafting *job, int64_t most) {
    if (!names_kinds(job->recipe)) {
        return most_times(job, most, take_inputs); // one input may empty a bag that is another
    }
    int64_t supplied = needs_times_supplied(job->txn, job->inventory, job->recipe);
    return MIN_OF(most, supplied);
}

Reason craft_recipe(Txn *txn, const Inventory *inventory, const Recipe *recipe, int64_t *times,
                    bool up_to) {
    REQUIRE(*times >= 1 && *times <= COUNT_MAX);
    Crafting job = {txn, inventory, recipe};
    if (!craft_has_tools(txn, inventory, recipe)) {
        return REASON_MISSING_TOOL;
    }
    if (up_to) {
        *times = most_that_fit(&job, most_supplied(&job, *times));
        *times = MAX_OF(*times, 1); // trying once names what is lacking
    }
    if (!take_inputs(&job, *times)) {
        return REASON_NOT_ENOUGH;
    }
    return add_outputs(&job, *times) ? REASON_OK : REASON_NO_ROOM;
}

// The first half of a timed craft. The server then holds what this has taken.
static Reason take_for_later(PlayerAction *action, const Recipe *recipe, bool up_to) {
    const Inventory *own = action->reach->own;
    if (!craft_has_tools(action->txn, own, recipe)) {
        return REASON_MISSING_TOOL;
    }
    if (up_to) {
        int64_t supplied = craft_times_supplied(action->txn, own, recipe);
        action->value = MAX_OF(MIN_OF(action->value, supplied), 1);
    }
    return craft_take_inputs(action->txn, own, recipe, action->value) ? REASON_OK
                                                                      : REASON_NOT_ENOUGH;
}

Reason action_craft(PlayerAction *action, const WireCraft *asked) {
    const Recipe *recipe = catalog_recipe_at(action->catalog, asked->recipe);
    if (recipe == NULL || recipe->is_opaque) {
        return REASON_UNKNOWN_RECIPE;
    }
    if (!has_flags(action->flags, recipe)) {
        return REASON_MISSING_FLAG;
    }
    action->value = asked->times;
    if (recipe->duration_ms) {
        return take_for_later(action, recipe, asked->up_to);
    }
    action->made = &recipe->outputs;
    return craft_recipe(action->txn, action->reach->own, recipe, &action->value, asked->up_to);
}
