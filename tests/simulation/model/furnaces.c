// Chests that craft by themselves, one craft at a time: see "Furnaces" in docs/crafting.md.
#include "turn.h"

#include <string.h>

static bool can_run(Model *model, int chest, const RecipeRule *recipe) {
    size_t before = model->edits.count;
    Rarities rarities = model->rarities;
    bool can = has_tools(model, chest, recipe) && !follow_recipe(model, chest, recipe, 1);
    undo_to(model, before);
    model->rarities = rarities;
    return can;
}

// The first listed recipe that can run, with that key unless it is NULL. Or NULL.
static const RecipeRule *find_runnable(Model *model, int chest, const char *key) {
    const LayoutRule *layout = layout_in_force(model, chest);
    for (int i = 0; i < layout->auto_craft_count; i++) {
        const RecipeRule *recipe = &model->edition->recipes[layout->auto_crafts[i]];
        if ((!key || strcmp(key, recipe->key) == 0) && can_run(model, chest, recipe)) {
            return recipe;
        }
    }
    return NULL;
}

static bool must_choose(Model *model, int chest) {
    const CraftQueue *queue = &model->queues[chest];
    return queue->count ? !find_runnable(model, chest, queue->orders[0].recipe)
                        : find_runnable(model, chest, NULL) != NULL;
}

void tend_furnace(Model *model, int chest) {
    if (!must_choose(model, chest)) {
        return;
    }
    note_rule(model, RULE_FURNACE_INTERRUPTED, model->queues[chest].count);
    clear_queue(model, chest);
    const RecipeRule *recipe = find_runnable(model, chest, NULL);
    if (recipe) {
        CraftQueue *queue = queue_to_change(model, chest);
        queue->orders[queue->count++] =
            (CraftOrder){.recipe = recipe->key,
                         .times = 1,
                         .span_ms = recipe->seconds * 1000,
                         .ends_ms = model->now_ms + recipe->seconds * 1000};
    }
}

int64_t furnace_work_due_ms(Model *model, int chest) {
    const CraftQueue *queue = &model->queues[chest];
    if (must_choose(model, chest)) {
        return changed_ms(model, chest);
    }
    return queue->count ? queue->orders[0].ends_ms : NEVER_MS;
}

void work_on_furnace(Model *model, int chest) {
    if (must_choose(model, chest)) {
        note_rule(model, RULE_FURNACE_RELOADED, true);
        return;
    }
    follow_recipe(model, chest, find_runnable(model, chest, model->queues[chest].orders[0].recipe),
                  1);
    note_rule(model, RULE_SMELTED, true);
    clear_queue(model, chest);
}
