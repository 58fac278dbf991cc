// A player's craft, and the game's in a chest or player.
#include "turn.h"

// They go to the take-only containers, if there are any.
void put_out(Model *model, int holder, Lot *made) {
    Boxes all;
    Boxes outlets;
    outlets.count = 0;
    list_boxes(model, holder, &all);
    EACH_BOX(box, all) {
        if (box->duty == FOR_TAKING) {
            outlets.at[outlets.count] = *box;
            outlets.at[outlets.count++].is_named_by_game = true;
        }
    }
    account_for(model, made, 1);
    if (outlets.count) {
        add_to_boxes(model, made, outlets.at, outlets.count);
    } else {
        add_to_holder(model, made, holder, CARRIED);
    }
}

bool put_out_outputs(Model *model, int holder, const RecipeRule *recipe, int64_t times) {
    for (const Dose *output = recipe->outputs; output < recipe->outputs + DOSES; output++) {
        Lot made = new_units(model, (Dose){output->item, output->count * times});
        put_out(model, holder, &made);
        if (made.count) {
            return false;
        }
    }
    return true;
}

Reason follow_recipe(Model *model, int holder, const RecipeRule *recipe, int64_t times) {
    if (!spend_ingredients(model, holder, recipe, times)) {
        return REASON_NOT_ENOUGH;
    }
    return put_out_outputs(model, holder, recipe, times) ? REASON_OK : REASON_NO_ROOM;
}

static bool has_grid(Model *model, int holder) {
    Boxes boxes;
    list_boxes(model, holder, &boxes);
    bool has = false;
    EACH_BOX(box, boxes) {
        has |= (box->duty & (FOR_STORAGE | FOR_TAKING)) && box->rule->width;
    }
    return has;
}

// Tries every number, since a larger one may free the slot that a smaller one lacks.
static int64_t most_crafts(const Turn *turn, int holder, const RecipeRule *recipe,
                           int64_t ceiling) {
    bool may_settle = has_grid(turn->model, holder);
    int64_t most = 1;
    Reason reason = REASON_OK;
    for (int64_t times = 1; times <= ceiling && reason != REASON_NOT_ENOUGH; times++) {
        size_t before = turn->model->edits.count;
        reason = follow_recipe(turn->model, holder, recipe, times);
        undo_to(turn->model, before);
        most = reason ? most : times;
        if (may_settle && most == turn->ask->answered && !reason) {
            break;
        }
    }
    return most;
}

static Reason craft_with_tools(Turn *turn, int holder, const RecipeRule *recipe, int64_t times,
                               bool up_to) {
    if (!has_tools(turn->model, holder, recipe)) {
        return REASON_MISSING_TOOL;
    }
    if (up_to && recipe->loot && !is_clear_for_loot(turn->model, holder, true)) {
        times = 1;
    }
    turn->outcome.value = up_to ? most_crafts(turn, holder, recipe, times) : times;
    return follow_recipe(turn->model, holder, recipe, turn->outcome.value);
}

static Reason roll_for_craft(const Turn *turn, int holder, const RecipeRule *recipe) {
    if (recipe->loot == NO_TABLE) {
        return REASON_OK;
    }
    return order_roll(turn, (RollOrder){recipe->loot, turn->outcome.value, holder,
                                        .is_crafted = true, .recipe = recipe->key});
}

void list_made_stacks(Model *model, int player, int last_identity) {
    Boxes boxes;
    list_boxes(model, player, &boxes);
    REMEMBER(model, model->made_stacks.count);
    for (int identity = last_identity + 1; identity <= (int)model->serials.count; identity++) {
        EACH_BOX(box, boxes) {
            for (int i = 0; i < box_span(box); i++) {
                if (box_lot(box, i)->identity == identity) {
                    LIST_ADD(model->made_stacks, (MadeStack){box_lot(box, i)->item, identity});
                }
            }
        }
    }
}

Reason run_craft(Turn *turn) {
    const WireCraft *asked = &turn->ask->operation.craft;
    int player = turn->asker->player;
    if (asked->recipe >= turn->model->edition->recipe_count) {
        return REASON_UNKNOWN_RECIPE;
    }
    const RecipeRule *recipe = &turn->model->edition->recipes[asked->recipe];
    if (recipe->flags & ~flags_held(turn->model, player)) {
        return REASON_MISSING_FLAG;
    }
    if (recipe->seconds) {
        return place_order(turn, recipe, asked->times, asked->up_to);
    }
    Model *model = turn->model;
    int last_identity = (int)model->serials.count;
    Reason reason = craft_with_tools(turn, player, recipe, asked->times, asked->up_to);
    Happening crafted = {EVENT_CRAFTED,
                         player,
                         NOBODY,
                         {turn->outcome.value},
                         .recipe = recipe->key,
                         .first_made = model->made_stacks.count};
    list_made_stacks(model, player, last_identity);
    crafted.end_of_made = model->made_stacks.count;
    record_event(model, crafted);
    if (reason) {
        return reason;
    }
    return roll_for_craft(turn, player, recipe);
}

Reason run_craft_in(Turn *turn) {
    const WireCraftIn *asked = &turn->ask->operation.craft_in;
    const Edition *edition = turn->model->edition;
    int holder = NOBODY;
    Reason reason = asked->recipe < edition->recipe_count
                        ? find_receiver(turn, asked->owner, &holder)
                        : REASON_UNKNOWN_RECIPE;
    if (reason) {
        return reason;
    }
    const RecipeRule *recipe = &edition->recipes[asked->recipe];
    reason = craft_with_tools(turn, holder, recipe, asked->times, asked->up_to);
    if (reason) {
        return reason;
    }
    return roll_for_craft(turn, holder, recipe);
}
