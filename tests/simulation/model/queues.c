// What a player's queue does by itself, one craft at a time: see docs/crafting.md.
#include "turn.h"

// NULL if all are cancelled.
static CraftOrder *first_live(CraftQueue *queue) {
    EACH_ORDER(order, queue) {
        if (order->times) {
            return order;
        }
    }
    return NULL;
}

int64_t next_craft_ms(Model *model, int player) {
    const CraftOrder *next = first_live(&model->queues[player]);
    return next ? next->ends_ms : NEVER_MS;
}

// Whether it holds exactly what the crafts that it has left need. `portions` may be NULL.
static bool is_sound(Model *model, int player, const CraftOrder *order, Portions *portions) {
    const RecipeRule *recipe = recipe_keyed(model->edition, order->recipe);
    Boxes held;
    list_held(model, player, order, &held);
    return recipe && choose_held(model, &held, recipe, order->times, portions);
}

// Returns whether the outputs had room. The caller undoes it otherwise.
static bool finish_craft(Model *model, int player, const CraftOrder *order) {
    Portions portions = {0};
    is_sound(model, player, order, &portions);
    LIST_EACH (i, portions) {
        destroy(model, &portions.at[i].slot, portions.at[i].count);
    }
    free(portions.at);
    return put_out_outputs(model, player, recipe_keyed(model->edition, order->recipe), 1);
}

static bool would(bool (*act)(Model *, int, const CraftOrder *), Model *model, int player,
                  const CraftOrder *order) {
    size_t before = model->edits.count;
    Rarities rarities = model->rarities;
    bool succeeds = act(model, player, order);
    undo_to(model, before);
    model->rarities = rarities;
    return succeeds;
}

void tend_queue(Model *model, int player) {
    EACH_ORDER(order, &model->queues[player]) {
        if (order->times && !is_sound(model, player, order, NULL)) {
            note_rule(model, RULE_ORDER_BROKEN, true);
            cancel_order(model, player, order);
        }
    }
    drop_empty_orders(model, player);
    CraftOrder *next = first_live(&model->queues[player]);
    if (next) {
        bool was_waiting = next->is_waiting;
        next->is_waiting =
            next->ends_ms <= model->now_ms && !would(finish_craft, model, player, next);
        note_rule(model, RULE_CRAFT_WAITED, was_waiting && !next->is_waiting);
    }
}

// Only a new catalog leaves an order unsound, or makes room without a change.
int64_t queue_work_due_ms(Model *model, int player) {
    const CraftOrder *next = first_live(&model->queues[player]);
    EACH_ORDER(order, &model->queues[player]) {
        if (order->times ? !is_sound(model, player, order, NULL)
                         : would(return_held, model, player, order)) {
            return changed_ms(model, player);
        }
    }
    if (next == NULL || (next->is_waiting && !would(finish_craft, model, player, next))) {
        return NEVER_MS;
    }
    return MAX_OF(next->ends_ms, changed_ms(model, player));
}

// The crafts of one transaction, which are of one order, share an event.
static void tell_game(Model *model, int player, const CraftOrder *order, int last_identity) {
    bool has_event = model->events.count > model->old_event_count;
    if (!has_event) {
        record_event(model, (Happening){EVENT_CRAFTED, player, NOBODY, .recipe = order->recipe,
                                        .first_made = model->made_stacks.count});
    }
    note_rule(model, RULE_CRAFTS_TOGETHER, has_event);
    list_made_stacks(model, player, last_identity);
    Happening *crafted = &model->events.at[model->events.count - 1];
    crafted->lot.count++;
    crafted->end_of_made = model->made_stacks.count;
}

void work_on_queue(Model *model, int player) {
    bool has_returned = false;
    EACH_ORDER(order, &model->queues[player]) {
        has_returned |= order->times == 0 && return_held(model, player, order);
    }
    note_rule(model, RULE_HELD_CAME_BACK, has_returned);
    CraftOrder *next = first_live(&model->queues[player]);
    if (has_returned || !next || next->ends_ms > model->now_ms ||
        !is_sound(model, player, next, NULL) || !would(finish_craft, model, player, next)) {
        return;
    }
    int last_identity = (int)model->serials.count;
    finish_craft(model, player, next);
    note_rule(model, RULE_CRAFT_FINISHED, true);
    tell_game(model, player, next, last_identity);
    next->ends_ms += next->span_ms;
    next->times--;
}
