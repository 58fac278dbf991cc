// Which units fill a recipe's needs: see "Ingredients by kind" in docs/rules.md. By Hall's theorem,
// units can be shared out unless some set of needs has too few, so this tries every set.
#include "turn.h"

enum { NEEDS_MAX = 4 * DOSES };

// A stack that fits some need.
typedef struct {
    Slot slot;
    int fits; // a bit for each need
    int64_t taken;
} Source;

typedef struct {
    int64_t wanted[NEEDS_MAX];
    bool suits[NEEDS_MAX][ITEMS];
    int count;
    int spent; // a bit for each need that is no tool
    LIST(Source) sources;
} Needs;

static void add_need(Needs *needs, const Edition *edition, Dose dose, int kind) {
    if (dose.count == 0) {
        return;
    }
    for (int item = 1; item < ITEMS; item++) {
        needs->suits[needs->count][item] = item == dose.item || (edition->items[item].kinds & kind);
    }
    needs->wanted[needs->count++] = dose.count;
}

static void list_sources(const Boxes *boxes, Needs *needs) {
    EACH_BOX(box, *boxes) {
        for (Slot slot = {*box}; box->duty != FOR_BANK && slot.index < box_span(box);
             slot.index++) {
            const Lot *lot = lot_in(&slot);
            int fits = 0;
            for (int need = 0; need < needs->count; need++) {
                fits |= needs->suits[need][lot->item] << need;
            }
            if (!(box->duty & (FOR_STORAGE | FOR_HOLDING)) || has_contents(lot)) {
                fits &= ~needs->spent;
            }
            if (fits) {
                LIST_ADD(needs->sources, (Source){slot, fits});
            }
        }
    }
}

static void add_inputs(Needs *needs, const Model *model, const RecipeRule *recipe, int64_t times) {
    for (int i = 0; i < DOSES; i++) {
        Dose input = recipe->inputs[i];
        KindDose any = recipe->any[i];
        add_need(needs, model->edition, (Dose){input.item, input.count * times}, 0);
        add_need(needs, model->edition, (Dose){NO_ITEM, any.count * times}, any.kind);
    }
}

// The caller frees its sources.
static Needs needs_of(Model *model, int holder, const RecipeRule *recipe, int64_t times) {
    Needs needs = {0};
    add_inputs(&needs, model, recipe, times);
    needs.spent = (1 << needs.count) - 1;
    add_need(&needs, model->edition, recipe->tool, 0);
    add_need(&needs, model->edition, (Dose){NO_ITEM, recipe->any_tool.count},
             recipe->any_tool.kind);
    Boxes boxes;
    list_boxes(model, holder, &boxes);
    list_sources(&boxes, &needs);
    return needs;
}

static int64_t wanted_by(const Needs *needs, int set) {
    int64_t wanted = 0;
    for (int need = 0; need < needs->count; need++) {
        wanted += set & 1 << need ? needs->wanted[need] : 0;
    }
    return wanted;
}

// With every unit that is taken among the inputs. So no set may lack units that fit it, nor have
// more taken ones that fit nothing else than it wants.
static bool can_fill(const Needs *needs) {
    for (int set = 1; set < 1 << needs->count; set++) {
        int64_t fitting = 0;
        int64_t confined = 0;
        LIST_EACH (i, needs->sources) {
            const Source *source = &needs->sources.at[i];
            int inputs = source->fits & needs->spent;
            fitting += source->fits & set ? lot_in(&source->slot)->count - source->taken : 0;
            fitting += inputs & set ? source->taken : 0;
            confined += inputs & ~set ? 0 : source->taken;
        }
        if (fitting < wanted_by(needs, set) || confined > wanted_by(needs, set)) {
            return false;
        }
    }
    return true;
}

bool has_tools(Model *model, int holder, const RecipeRule *recipe) {
    Needs needs = needs_of(model, holder, recipe, 0);
    bool has = can_fill(&needs);
    free(needs.sources.at);
    return has;
}

static void take_most(Model *model, Needs *needs, Source *source, int64_t left) {
    int inputs = source->fits & needs->spent;
    int64_t most = MIN_OF(lot_in(&source->slot)->count, MIN_OF(left, wanted_by(needs, inputs)));
    source->taken = most;
    while (source->taken && !can_fill(needs)) {
        source->taken--;
    }
    note_rule(model, RULE_TOOL_SPARED, source->taken < most && inputs != source->fits);
    note_rule(model, RULE_NEED_SPARED, source->taken < most && inputs == source->fits);
    note_rule(model, RULE_KINDS_OVERLAP, source->taken && (inputs & (inputs - 1)));
}

static void take_portions(Model *model, Needs *needs, Portions *portions) {
    int64_t left = wanted_by(needs, needs->spent);
    for (Grade grade = GRADE_PLAIN; left && grade < GRADES; grade++) {
        for (size_t i = 0; left && i < needs->sources.count; i++) {
            Source *source = &needs->sources.at[i];
            if (grade_of(model, lot_in(&source->slot)) != grade) {
                continue;
            }
            take_most(model, needs, source, left);
            left -= source->taken;
            if (source->taken) {
                LIST_ADD(*portions, (Portion){source->slot, source->taken});
            }
        }
    }
    REQUIRE(left == 0);
}

bool choose_ingredients(Model *model, int holder, const RecipeRule *recipe, int64_t times,
                        Portions *portions) {
    Needs needs = needs_of(model, holder, recipe, times);
    bool has_enough = can_fill(&needs);
    if (has_enough) {
        take_portions(model, &needs, portions);
    }
    free(needs.sources.at);
    return has_enough;
}

bool spend_ingredients(Model *model, int holder, const RecipeRule *recipe, int64_t times) {
    Portions portions = {0};
    bool has_enough = choose_ingredients(model, holder, recipe, times, &portions);
    LIST_EACH (i, portions) {
        destroy(model, &portions.at[i].slot, portions.at[i].count);
    }
    free(portions.at);
    return has_enough;
}

// To the first craft, the inputs of the others are as tools.
bool choose_held(Model *model, const Boxes *held, const RecipeRule *recipe, int64_t times,
                 Portions *portions) {
    Needs needs = {0};
    add_inputs(&needs, model, recipe, 1);
    needs.spent = (1 << needs.count) - 1;
    add_inputs(&needs, model, recipe, times - 1);
    list_sources(held, &needs);
    int64_t units = 0;
    EACH_BOX(box, *held) {
        units += rack_units(box->rack);
    }
    bool is_exact = units == wanted_by(&needs, (1 << needs.count) - 1) && can_fill(&needs);
    if (is_exact && portions) {
        take_portions(model, &needs, portions);
    }
    free(needs.sources.at);
    return is_exact;
}
