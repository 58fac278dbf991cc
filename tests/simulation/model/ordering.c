// Making and cancelling a player's orders of timed crafts: see docs/crafting.md.
#include "turn.h"

#include <string.h>

const RecipeRule *recipe_keyed(const Edition *edition, const char *key) {
    for (int i = 0; i < edition->recipe_count; i++) {
        if (strcmp(edition->recipes[i].key, key) == 0) {
            return &edition->recipes[i];
        }
    }
    return NULL;
}

CraftQueue *queue_to_change(Model *model, int holder) {
    REMEMBER(model, model->queues[holder]);
    return &model->queues[holder];
}

void clear_queue(Model *model, int holder) {
    if (holder < FIRST_PILE && model->queues[holder].count) {
        queue_to_change(model, holder)->count = 0;
    }
}

// When a craft that follows all of that order's could begin.
static int64_t end_of(const CraftOrder *order) {
    return order->times ? order->ends_ms + (order->times - 1) * order->span_ms : 0;
}

static int free_lane(CraftQueue *queue) {
    int64_t taken = 0;
    EACH_ORDER(order, queue) {
        taken |= INT64_C(1) << order->lane;
    }
    int lane = 0;
    while (taken >> lane & 1) {
        lane++;
    }
    return lane;
}

static bool has_inputs(Model *model, int player, const RecipeRule *recipe, int64_t times) {
    Portions portions = {0};
    bool has = choose_ingredients(model, player, recipe, times, &portions);
    free(portions.at);
    return has;
}

static void add_order(Model *model, int player, const RecipeRule *recipe, int64_t times) {
    CraftQueue *queue = queue_to_change(model, player);
    int64_t begins_ms = model->now_ms;
    EACH_ORDER(earlier, queue) {
        begins_ms = MAX_OF(begins_ms, end_of(earlier));
    }
    note_rule(model, RULE_ORDER_QUEUED, begins_ms > model->now_ms);
    CraftOrder order = {.number = model->holders[player].revision + 1,
                        .recipe = recipe->key,
                        .times = times,
                        .span_ms = recipe->seconds * 1000,
                        .ends_ms = begins_ms + recipe->seconds * 1000,
                        .lane = free_lane(queue)};
    Portions portions = {0};
    choose_ingredients(model, player, recipe, times, &portions);
    hold_portions(model, player, &order, &portions);
    free(portions.at);
    queue->orders[queue->count++] = order;
}

Reason place_order(Turn *turn, const RecipeRule *recipe, int64_t times, bool up_to) {
    Model *model = turn->model;
    int player = turn->asker->player;
    if (!has_tools(model, player, recipe)) {
        return REASON_MISSING_TOOL;
    }
    int64_t ordered = up_to ? 1 : times;
    if (!has_inputs(model, player, recipe, ordered)) {
        return REASON_NOT_ENOUGH;
    }
    if (model->queues[player].count == QUEUE_LENGTH_MAX) {
        return REASON_LIMIT_REACHED;
    }
    while (ordered < times && has_inputs(model, player, recipe, ordered + 1)) {
        ordered++;
    }
    add_order(model, player, recipe, ordered);
    turn->outcome.value = ordered;
    return REASON_OK;
}

void cancel_order(Model *model, int player, CraftOrder *order) {
    CraftQueue *queue = queue_to_change(model, player);
    order->times = 0;
    int64_t free_ms = model->now_ms;
    EACH_ORDER(each, queue) {
        if (each > order && each->times && free_ms + each->span_ms < each->ends_ms) {
            each->ends_ms = free_ms + each->span_ms;
            note_rule(model, RULE_ORDER_MOVED_UP, true);
        }
        free_ms = MAX_OF(free_ms, end_of(each));
    }
}

void drop_empty_orders(Model *model, int player) {
    for (int i = model->queues[player].count; i-- > 0;) {
        Boxes held;
        list_held(model, player, &model->queues[player].orders[i], &held);
        if (held.count == 0) {
            cancel_order(model, player, &model->queues[player].orders[i]);
            CraftQueue *queue = queue_to_change(model, player);
            memmove(queue->orders + i, queue->orders + i + 1,
                    (size_t)(--queue->count - i) * sizeof *queue->orders);
        }
    }
}

static Reason cancel_numbered(Turn *turn, int player, int64_t number) {
    Model *model = turn->model;
    note_met(model, player);
    EACH_ORDER(order, &model->queues[player]) {
        if (order->number == number) {
            turn->outcome.value = order->times;
            upheave(model, player)->is_of_queue = true;
            cancel_order(model, player, order);
            return_held(model, player, order);
            drop_empty_orders(model, player);
            return REASON_OK;
        }
    }
    return REASON_NO_SUCH_ORDER;
}

Reason run_cancel_order(Turn *turn) {
    return cancel_numbered(turn, turn->asker->player, turn->ask->operation.cancel_order.order);
}

Reason run_cancel_order_of(Turn *turn) {
    const WireCancelOrderOf *asked = &turn->ask->operation.cancel_order_of;
    int player = NOBODY;
    Reason reason = find_existing(turn, OWNER_PLAYER, asked->player, &player);
    if (reason) {
        return reason;
    }
    return cancel_numbered(turn, player, asked->order);
}
