#include "crafting/ordering.h"

#include "crafting/holding.h"
#include "crafting/queue.h"
#include "crafting/requests.h"
#include "crafting/workload.h"
#include "dispatch/handling.h"
#include "rules/craft.h"

enum { QUEUE_YEARS_MAX = 100 };

#define QUEUE_MS_MAX ((int64_t)QUEUE_YEARS_MAX * 365 * 24 * 3600 * 1000)

static const Orders *orders_of(const Owner *player) {
    static const Orders NONE;
    const Workload *workload = workload_find(player);
    return workload ? &workload->orders : &NONE;
}

// When a new order would begin.
static int64_t free_at_ms(const Orders *orders, int64_t now_ms) {
    int64_t at_ms = now_ms;
    LIST_EACH (i, *orders) {
        at_ms = MAX_OF(at_ms, order_last_ends_ms(&orders->at[i]));
    }
    return at_ms;
}

// ORDERS_MAX if there is none.
static uint8_t free_lane(const Inventory *inventory) {
    uint32_t in_use = lanes_in_use(&CONFIRMED, inventory);
    uint8_t lane = 0;
    while (lane < ORDERS_MAX && (in_use >> lane & 1)) {
        lane++;
    }
    return lane;
}

static void add_order(Request *request, const Effect *effect) {
    const Recipe *recipe = effect->subject;
    const Inventory *inventory = effect->owner->inventory;
    Orders *orders = &workload_of(effect->owner)->orders;
    int64_t begins_ms = free_at_ms(orders, request->txn->now_ms);
    Order order = {.number = inventory->revision + 1,
                   .times = effect->number,
                   .begins_ms = begins_ms,
                   .ends_ms = begins_ms + recipe->duration_ms,
                   .lane = free_lane(inventory)};
    slice_copy_text(slice_of(recipe->key), order.recipe, sizeof order.recipe);
    LIST_ADD(*orders, order);
}

// Lists what that many crafts would take. Their inputs must be there.
static void choose_inputs(Txn *txn, const Inventory *inventory, const Recipe *recipe, int64_t times,
                          SlotsUnits *inputs) {
    size_t mark = txn_mark(txn);
    bool are_there = craft_take_inputs(txn, inventory, recipe, times);
    REQUIRE(are_there);
    inputs->count = 0;
    list_losses(txn, mark, inventory, PURPOSE_STORAGE, inputs);
    txn_rewind(txn, mark);
}

// At least 1, so that a try says what is wrong.
static int64_t most_that_can_be_held(Txn *txn, const Inventory *inventory, const Recipe *recipe,
                                     int64_t most) {
    SlotsUnits inputs = {0};
    int64_t works = 1;
    for (int64_t tried = most; works < most; tried = works + (most - works + 1) / 2) {
        choose_inputs(txn, inventory, recipe, tried, &inputs);
        if (inputs.count <= ORDER_STACKS_MAX) {
            works = tried;
        } else {
            most = tried - 1;
        }
    }
    free(inputs.at);
    return works;
}

static Reason hold_inputs(Request *request, const Recipe *recipe, int64_t times) {
    Inventory *inventory = request->actor->player->inventory;
    SlotsUnits inputs = {0};
    choose_inputs(request->txn, inventory, recipe, times, &inputs);
    Reason reason = REASON_OK;
    if (inputs.count > ORDER_STACKS_MAX) {
        reason = request_limit(request, "stacks that an order holds", ORDER_STACKS_MAX);
    } else if (!hold_units(request->txn, inventory, free_lane(inventory), &inputs)) {
        reason = REASON_NO_ROOM;
    }
    free(inputs.at);
    return reason;
}

// Asks the rule that clients predict by, and changes nothing.
static Reason check_by_the_rule(Request *request, int64_t *times) {
    Reach reach;
    PlayerAction action = request_action(request, &reach);
    size_t mark = txn_mark(request->txn);
    Reason reason = action_craft(&action, &request->operation.craft);
    txn_rewind(request->txn, mark);
    *times = action.value;
    return reason;
}

Reason order_crafts(Request *request, const Recipe *recipe) {
    Owner *player = request->actor->player;
    int64_t times = 0;
    Reason reason = check_by_the_rule(request, &times);
    if (reason) {
        return reason;
    }
    if (free_lane(player->inventory) == ORDERS_MAX) {
        return request_limit(request, "a player's orders", ORDERS_MAX);
    }
    int64_t now_ms = request->txn->now_ms;
    int64_t in_time =
        (now_ms + QUEUE_MS_MAX - free_at_ms(orders_of(player), now_ms)) / recipe->duration_ms;
    if (request->operation.craft.up_to) {
        times =
            most_that_can_be_held(request->txn, player->inventory, recipe, MIN_OF(times, in_time));
    }
    if (times > in_time) {
        return request_limit(request, "years of crafts in a queue", QUEUE_YEARS_MAX);
    }
    reason = hold_inputs(request, recipe, times);
    if (reason) {
        return reason;
    }
    request->answer.value = times;
    return request_later(request, (Effect){add_order, player, .number = times, .subject = recipe});
}

static Order *find_order(const Owner *player, int64_t number) {
    const Orders *orders = orders_of(player);
    LIST_EACH (i, *orders) {
        if (orders->at[i].number == number) {
            return &orders->at[i];
        }
    }
    return NULL;
}

static void mark_cancelled(Request *request, const Effect *effect) {
    (void)request;
    order_cancel(find_order(effect->owner, effect->number));
}

static Reason cancel(Request *request, Owner *player, int64_t number) {
    const Order *order = find_order(player, number);
    if (order == NULL) {
        return REASON_NO_SUCH_ORDER;
    }
    lane_give_back(request->txn, player->inventory, order->lane);
    transaction_touch(request->engine, player);
    request->answer.value = order->times;
    return request_later(request, (Effect){mark_cancelled, player, .number = number});
}

Reason handle_cancel_order(Request *request) {
    return cancel(request, request->actor->player, request->operation.cancel_order.order);
}

Reason handle_cancel_order_of(Request *request) {
    const WireCancelOrderOf *asked = &request->operation.cancel_order_of;
    Owner *player = NULL;
    Reason reason = request_existing(request, player_named(asked->player), VERB_CHANGE, &player);
    if (reason) {
        return reason;
    }
    return cancel(request, player, asked->order);
}
