// A need that names an item leaves no choice, so its units are set aside first. The rest are
// matched to bins: one for each kind in `any`, then one for each in `any_tools`, then the spare
// one.
#include "rules/needs.h"

#include "rules/matching.h"

// What an inventory has of one item.
typedef struct {
    int64_t spendable;
    int64_t others; // carried, so that they can only be tools
    int64_t input;  // that the recipe names, for one craft
    int64_t tool;   // likewise
    uint8_t bins[2 * (WORDS_MAX + 1) + 1];
    size_t bin_count;
    size_t input_bins; // how many of those are for `any`
    // These are for the latest matching.
    int64_t due;  // as the named input
    int64_t open; // spendable, and not set aside
    Lot *lot;     // of the open ones; NULL if they fit no kind
} Holding;

typedef struct {
    const Recipe *recipe;
    TxnEffort *effort;
    Map kinds[2]; // the KindAmounts of `any` and of `any_tools`, by kind
    Map holdings; // by an item's address
    Matching matching;
} Needs;

static void mark_bins(const Needs *needs, const char *kind, bool fits[BINS_MAX]) {
    const Recipe *recipe = needs->recipe;
    const KindAmount *input = map_get(&needs->kinds[0], slice_of(kind));
    const KindAmount *tool = map_get(&needs->kinds[1], slice_of(kind));
    if (input) {
        fits[input - recipe->any.at] = true;
    }
    if (tool) {
        fits[recipe->any.count + (size_t)(tool - recipe->any_tools.at)] = true;
    }
}

static Holding *holding_of(Needs *needs, const Item *item) {
    Holding *holding = map_get(&needs->holdings, MAP_KEY(item));
    if (holding) {
        return holding;
    }
    holding = NEW(Holding);
    map_put(&needs->holdings, MAP_KEY(item), holding);
    size_t spare = needs->recipe->any.count + needs->recipe->any_tools.count;
    bool fits[BINS_MAX] = {0};
    fits[spare] = true;
    mark_bins(needs, item->type, fits);
    LIST_EACH (i, item->slot_tags) {
        mark_bins(needs, item->slot_tags.at[i], fits);
    }
    for (size_t bin = 0; bin <= spare; bin++) {
        if (fits[bin]) {
            REQUIRE(holding->bin_count < COUNT_OF(holding->bins));
            holding->bins[holding->bin_count++] = (uint8_t)bin;
            holding->input_bins += bin < needs->recipe->any.count;
        }
    }
    return holding;
}

static void index_kinds(Map *kinds, const KindAmounts *amounts) {
    LIST_EACH (i, *amounts) {
        map_put(kinds, slice_of(amounts->at[i].kind), &amounts->at[i]);
    }
}

static Needs needs_of(const Txn *txn, const Inventory *inventory, const Recipe *recipe) {
    Needs needs = {recipe, txn->effort};
    index_kinds(&needs.kinds[0], &recipe->any);
    index_kinds(&needs.kinds[1], &recipe->any_tools);
    LIST_EACH (i, recipe->inputs) {
        holding_of(&needs, recipe->inputs.at[i].item)->input = recipe->inputs.at[i].count;
    }
    LIST_EACH (i, recipe->tools) {
        holding_of(&needs, recipe->tools.at[i].item)->tool = recipe->tools.at[i].count;
    }
    for (Walk walk = walk_over(txn, inventory, PURPOSES_CARRIED); walk_next(&walk);) {
        Holding *holding = holding_of(&needs, walk.stack.item);
        if (walk.ref.container->purpose == PURPOSE_STORAGE && stack_length(walk.stack) == 0) {
            holding->spendable += walk.stack.count;
        } else {
            holding->others += walk.stack.count;
        }
    }
    return needs;
}

// The player's budget pays for the work: a step as for a read, and a holding as for a write.
static void end_matching(Needs *needs) {
    if (needs->effort && needs->matching.bins) {
        needs->effort->reads += needs->matching.steps;
        needs->effort->writes += (int64_t)map_count(&needs->holdings);
    }
    matching_free(&needs->matching);
}

static void needs_free(Needs *needs) {
    end_matching(needs);
    map_clear(&needs->kinds[0], NULL);
    map_clear(&needs->kinds[1], NULL);
    map_clear(&needs->holdings, free);
}

// Returns false if there are too few for the needs that name the item. A named tool is best filled
// by units that could not be spent anyway.
static bool supply(Matching *matching, Holding *holding, int64_t times) {
    int64_t others = holding->others - holding->tool;
    holding->due = holding->input * times;
    holding->open = holding->spendable - holding->due + MIN_OF(others, 0);
    if (holding->open < 0) {
        return false;
    }
    if (holding->bin_count > 1) {
        holding->lot =
            matching_supply(matching, (Slice){holding->bins, holding->bin_count}, holding->open);
    }
    if (others > 0) {
        size_t first = holding->input_bins;
        matching_supply(matching, (Slice){holding->bins + first, holding->bin_count - first},
                        others);
    }
    return true;
}

static bool can_fill(Needs *needs, int64_t times) {
    REQUIRE(times >= 0 && times <= COUNT_MAX);
    const Recipe *recipe = needs->recipe;
    end_matching(needs);
    needs->matching = matching_create(recipe->any.count + recipe->any_tools.count + 1);
    LIST_EACH (i, recipe->any) {
        needs->matching.lacking[i] = recipe->any.at[i].count * times;
    }
    LIST_EACH (i, recipe->any_tools) {
        needs->matching.lacking[recipe->any.count + i] = recipe->any_tools.at[i].count;
    }
    MAP_EACH (entry, needs->holdings) {
        if (!supply(&needs->matching, map_value(entry), times)) {
            return false;
        }
    }
    return matching_fill(&needs->matching);
}

bool needs_have_tools(const Txn *txn, const Inventory *inventory, const Recipe *recipe) {
    Needs needs = needs_of(txn, inventory, recipe);
    bool has_tools = can_fill(&needs, 0);
    needs_free(&needs);
    return has_tools;
}

// The times that there would be if no unit fitted two needs.
static int64_t times_at_most(const Needs *needs) {
    int64_t times = COUNT_MAX;
    int64_t fitting[AMOUNTS_MAX] = {0};
    MAP_EACH (entry, needs->holdings) {
        const Holding *holding = map_value(entry);
        if (holding->input) {
            times = MIN_OF(times, holding->spendable / holding->input);
        }
        for (size_t i = 0; i < holding->input_bins; i++) {
            fitting[holding->bins[i]] += holding->spendable;
        }
    }
    LIST_EACH (i, needs->recipe->any) {
        times = MIN_OF(times, fitting[i] / needs->recipe->any.at[i].count);
    }
    return times;
}

// After a failure, some bins hold every unit that fits them, and still lack some. Each craft less
// makes them want fewer, and frees named inputs that fit them. This is how many crafts must go for
// that alone, so the search for the most is Newton's method, and takes few rounds.
static int64_t times_too_many(const Needs *needs) {
    const Matching *matching = &needs->matching;
    int64_t lacking = 0;
    int64_t relief = 0;
    for (size_t bin = 0; bin < matching->bins; bin++) {
        lacking += matching->lacking[bin];
        if (bin < needs->recipe->any.count && !bin_set_has(&matching->reached, bin)) {
            relief += needs->recipe->any.at[bin].count;
        }
    }
    MAP_EACH (entry, needs->holdings) {
        const Holding *holding = map_value(entry);
        bool fits = false;
        for (size_t i = 0; holding->input && i < holding->bin_count; i++) {
            fits = fits || !bin_set_has(&matching->reached, holding->bins[i]);
        }
        relief += fits ? holding->input : 0;
    }
    REQUIRE(lacking > 0 && relief > 0); // or the tools would be missing
    return (lacking + relief - 1) / relief;
}

int64_t needs_times_supplied(const Txn *txn, const Inventory *inventory, const Recipe *recipe) {
    Needs needs = needs_of(txn, inventory, recipe);
    int64_t times = can_fill(&needs, 0) ? times_at_most(&needs) : 0;
    while (times > 0 && !can_fill(&needs, times)) {
        times -= times_too_many(&needs);
    }
    needs_free(&needs);
    REQUIRE(times >= 0);
    return times;
}

// How many units of the next stack of that item are spent.
static int64_t choose_units(Matching *matching, Holding *holding, int64_t there) {
    int64_t named = MIN_OF(there, holding->due);
    holding->due -= named;
    if (holding->input_bins == 0) {
        return named;
    }
    int64_t by_kind = matching_confine(matching, holding->lot, holding->input_bins,
                                       MIN_OF(there - named, holding->open));
    holding->open -= by_kind;
    return named + by_kind;
}

bool needs_take_inputs(Txn *txn, const Inventory *inventory, const Recipe *recipe, int64_t times) {
    Needs needs = needs_of(txn, inventory, recipe);
    if (!can_fill(&needs, times)) {
        needs_free(&needs);
        return false;
    }
    int64_t wanted = 0;
    LIST_EACH (i, recipe->inputs) {
        wanted += recipe->inputs.at[i].count * times;
    }
    LIST_EACH (i, recipe->any) {
        wanted += recipe->any.at[i].count * times;
    }
    Walk storage = walk_over(txn, inventory, PURPOSE_STORAGE);
    storage.mark = txn_mark(txn); // a bag that this empties is still passed over
    for (Spending order = spending_over(storage, NULL); wanted && spending_next(&order);) {
        Stack stack = order.walk.stack;
        int64_t count = choose_units(&needs.matching, holding_of(&needs, stack.item), stack.count);
        wanted -= count ? slot_take(txn, order.walk.ref, count).count : 0;
    }
    REQUIRE(wanted == 0);
    needs_free(&needs);
    return true;
}
