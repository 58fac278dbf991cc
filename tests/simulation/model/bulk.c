// A player's operations on a whole container or inventory.
#include "alloc.h"
#include "turn.h"

Reason run_open(Turn *turn) {
    int chest = holder_named(OWNER_CHEST, turn->ask->operation.open.chest);
    int64_t *handles = turn->asker->handles;
    if (!model_has_right(turn->model, turn->asker->player, chest)) {
        return REASON_NOT_ALLOWED;
    }
    int others_open = 0;
    for (int other = PLAYERS; other < HOLDERS; other++) {
        others_open += other != chest && handles[other];
    }
    if (others_open == OPEN_CHESTS_MAX) {
        return REASON_LIMIT_REACHED;
    }
    handles[chest] = handles[chest] ? handles[chest] : turn->ask->fresh_handle;
    turn->verdict.value = handles[chest];
    return REASON_OK;
}

Reason run_close(Turn *turn) {
    int chest = holder_reached(turn, turn->ask->operation.close.chest);
    if (chest == NOBODY) {
        return REASON_NOT_OPEN;
    }
    turn->asker->handles[chest] = 0;
    return REASON_OK;
}

Reason run_take_all(Turn *turn) {
    int chest = holder_reached(turn, turn->ask->operation.take_all.chest);
    if (chest == NOBODY) {
        return REASON_NOT_OPEN;
    }
    for (int i = 0; i < RACK_SLOTS; i++) {
        Pile *pile = &turn->model->holders[chest].piles[MAIN][i];
        pour_into_storage(turn->model, pile, turn->asker->player);
    }
    return REASON_OK;
}

static int64_t sort_rank(const Edition *edition, int64_t item) {
    return edition->items[item].exists ? edition->items[item].id : ITEM_ID_MAX + item;
}

static bool sorts_before(const Edition *edition, const Pile *a, const Pile *b) {
    return a->item == b->item ? a->count > b->count
                              : sort_rank(edition, a->item) < sort_rank(edition, b->item);
}

// NULL if all are empty.
static Pile *next_in_order(const Edition *edition, Pile *piles, int count) {
    Pile *next = NULL;
    for (Pile *pile = piles; pile < piles + count; pile++) {
        if (pile->count && (!next || sorts_before(edition, pile, next))) {
            next = pile;
        }
    }
    return next;
}

static void sort_slots(const Model *model, const Slot *slots, int count) {
    Pile lifted[RACK_SLOTS];
    for (int i = 0; i < count; i++) {
        lifted[i] = *slots[i].pile;
        *slots[i].pile = (Pile){0};
    }
    for (Pile *pile; (pile = next_in_order(model->edition, lifted, count));) {
        for (int i = 0; i < count; i++) {
            pile_pour(model, pile, &slots[i], INT64_MAX);
        }
        REQUIRE(pile->count == 0);
    }
}

Reason run_sort(Turn *turn) {
    const WireSort *sort = &turn->ask->operation.sort;
    int holder = holder_reached(turn, sort->inventory);
    if (holder == NOBODY) {
        return REASON_NOT_OPEN;
    }
    Slice key = container_meant(turn->model, holder, sort->container);
    Slots all;
    model_list_slots(turn->model, holder, &all);
    Slot movable[RACK_SLOTS];
    int count = 0;
    bool exists = false;
    for (const Slot *slot = all.at; slot < all.at + all.count; slot++) {
        bool is_inside = slice_is(key, slot->container);
        exists |= is_inside;
        if (is_inside && slot->kind == STORAGE_SLOT && !is_lost(slot) &&
            slot->pile->count <= cap_of(turn->model, slot, slot->pile->item)) {
            movable[count++] = *slot;
        }
    }
    sort_slots(turn->model, movable, count);
    return exists ? REASON_OK : REASON_NO_SUCH_SLOT;
}

static Reason craft(Model *model, int player, const RecipeRule *recipe, int64_t times) {
    for (const Pile *input = recipe->inputs; input < recipe->inputs + AMOUNTS; input++) {
        Pile wanted = {input->item, input->count * times};
        consume(model, &wanted, player, STORAGE_SLOT);
        if (wanted.count) {
            return REASON_NOT_ENOUGH;
        }
    }
    for (const Pile *output = recipe->outputs; output < recipe->outputs + AMOUNTS; output++) {
        Pile wanted = {output->item, output->count * times};
        create(model, &wanted, player);
        if (wanted.count) {
            return REASON_NO_ROOM;
        }
    }
    return REASON_OK;
}

// Tries every number, since a larger one may free the slot that a smaller one lacks.
static int64_t most_crafts(const Turn *turn, const RecipeRule *recipe, int64_t ceiling) {
    int64_t most = 1;
    Reason reason = REASON_OK;
    for (int64_t times = 1; times <= ceiling && reason != REASON_NOT_ENOUGH; times++) {
        Model trial = *turn->model;
        reason = craft(&trial, turn->asker->player, recipe, times);
        most = reason ? most : times;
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
