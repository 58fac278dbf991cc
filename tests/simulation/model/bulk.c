// A player's operations on a whole inventory.
#include "turn.h"

Reason run_open(Turn *turn) {
    int chest = holder_named(OWNER_CHEST, turn->ask->operation.open.chest);
    if (!model_has_right(turn->model, turn->asker->player, chest)) {
        return REASON_NOT_ALLOWED;
    }
    turn->verdict.value = turn->ask->answered;
    int others_open = 0;
    for (int i = 0; i < turn->asker->sight_count; i++) {
        const Sight *sight = &turn->asker->sights[i];
        if (!sight->is_watched && sight->holder == chest) {
            turn->verdict.value = sight->handle;
        } else {
            others_open += !sight->is_watched && sight->handle != OWN_INVENTORY;
        }
    }
    return others_open == OPEN_CHESTS_MAX ? REASON_LIMIT_REACHED : REASON_OK;
}

Reason run_close(Turn *turn) {
    return holder_reached(turn, turn->ask->operation.close.chest) == NOBODY ? REASON_NOT_OPEN
                                                                            : REASON_OK;
}

Reason run_take_all(Turn *turn) {
    int chest = holder_reached(turn, turn->ask->operation.take_all.chest);
    if (chest == NOBODY) {
        return REASON_NOT_OPEN;
    }
    send_all(turn->model, chest, turn->asker->player);
    return REASON_OK;
}

static Reason craft(Model *model, int player, const RecipeRule *recipe, int64_t times) {
    for (const Dose *input = recipe->inputs; input < recipe->inputs + DOSES; input++) {
        if (!consume(model, (Dose){input->item, input->count * times}, player, FOR_STORAGE)) {
            return REASON_NOT_ENOUGH;
        }
    }
    for (const Dose *output = recipe->outputs; output < recipe->outputs + DOSES; output++) {
        Lot wanted = new_units(model, (Dose){output->item, output->count * times});
        create(model, &wanted, player);
        if (wanted.count) {
            return REASON_NO_ROOM;
        }
    }
    return REASON_OK;
}

static bool has_grid(Model *model, int player) {
    Boxes boxes;
    list_boxes(model, player, &boxes);
    bool has = false;
    EACH_BOX(box, boxes) {
        has |= box->duty == FOR_STORAGE && box->rule->width;
    }
    return has;
}

// Tries every number, since a larger one may free the slot that a smaller one lacks.
static int64_t most_crafts(const Turn *turn, const RecipeRule *recipe, int64_t ceiling) {
    bool may_settle = has_grid(turn->model, turn->asker->player);
    int64_t most = 1;
    Reason reason = REASON_OK;
    for (int64_t times = 1; times <= ceiling && reason != REASON_NOT_ENOUGH; times++) {
        size_t before = turn->model->edits.count;
        reason = craft(turn->model, turn->asker->player, recipe, times);
        undo_to(turn->model, before);
        most = reason ? most : times;
        if (may_settle && most == turn->ask->answered && !reason) {
            break;
        }
    }
    return most;
}

Reason run_craft(Turn *turn) {
    const WireCraft *asked = &turn->ask->operation.craft;
    if (asked->recipe >= turn->model->edition->recipe_count) {
        return REASON_UNKNOWN_RECIPE;
    }
    const RecipeRule *recipe = &turn->model->edition->recipes[asked->recipe];
    turn->verdict.value = asked->up_to ? most_crafts(turn, recipe, asked->times) : asked->times;
    return craft(turn->model, turn->asker->player, recipe, turn->verdict.value);
}
