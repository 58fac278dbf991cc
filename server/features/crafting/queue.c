#include "crafting/queue.h"

#include "crafting/crafted.h"
#include "crafting/holding.h"
#include "crafting/laps.h"
#include "crafting/workload.h"
#include "transaction/ledger_share.h"

static int64_t duration_of(const Order *order) {
    return order->ends_ms - order->begins_ms;
}

int64_t order_last_ends_ms(const Order *order) {
    return order->begins_ms + order->times * duration_of(order);
}

void order_cancel(Order *order) {
    order->times = order->begins_ms = order->ends_ms = 0;
    order->is_waiting = true;
}

static void move_to(Order *order, int64_t begins_ms) {
    order->ends_ms = begins_ms + duration_of(order);
    order->begins_ms = begins_ms;
}

static void count_off(Order *order, int64_t crafts) {
    REQUIRE(crafts <= order->times);
    order->times -= crafts;
    move_to(order, order->begins_ms + crafts * duration_of(order));
}

// The one whose craft is next; NULL if all are cancelled.
static Order *first_running(const Orders *orders) {
    LIST_EACH (i, *orders) {
        if (orders->at[i].times) {
            return &orders->at[i];
        }
    }
    return NULL;
}

static bool take_one(Txn *txn, const Job *job) {
    return lane_spend_one(txn, job->owner->inventory, job->order.lane, job->recipe,
                          job->order.times);
}

static bool leaves_the_rest(const Txn *txn, const Job *job, int64_t crafts) {
    return lane_holds_inputs(txn, job->owner->inventory, job->order.lane, job->recipe,
                             job->order.times - crafts);
}

static uint64_t can_go_on_alike(Txn *txn, const Job *job, int64_t crafts) {
    return job->recipe->loot == NULL && leaves_the_rest(txn, job, crafts);
}

static Job job_of(const Engine *engine, Owner *player, const Order *order) {
    return (Job){player, catalog_recipe(engine->catalog, slice_of(order->recipe)), *order, take_one,
                 leaves_the_rest};
}

static bool is_sound(const Txn *txn, const Job *job) {
    return job->recipe && leaves_the_rest(txn, job, 0);
}

// Units can be held without an order only after a repair.
static bool is_of_concern(const Owner *player) {
    const Workload *workload = workload_find(player);
    return workload ? workload->orders.count > 0 : lanes_in_use(&CONFIRMED, player->inventory) != 0;
}

int64_t queue_due_ms(const Engine *engine, const Owner *player) {
    return is_of_concern(player) ? workload_due_ms(engine, workload_find(player)) : DUE_NEVER;
}

static void compare_with_held(Engine *engine, Owner *player, Orders *orders) {
    uint32_t unclaimed = lanes_in_use(&CONFIRMED, player->inventory);
    size_t kept = 0;
    LIST_EACH (i, *orders) {
        Order order = orders->at[i];
        if (!(unclaimed >> order.lane & 1)) {
            continue;
        }
        unclaimed &= ~((uint32_t)1 << order.lane);
        Job job = job_of(engine, player, &order);
        if (order.times == 0 || !is_sound(transaction_slots(engine), &job)) {
            order_cancel(&order);
        }
        orders->at[kept++] = order;
    }
    orders->count = kept;
    for (int lane = 0; lane < ORDERS_MAX; lane++) {
        if (unclaimed >> lane & 1) {
            LIST_ADD(*orders,
                     (Order){player->inventory->revision, .is_waiting = true, (uint8_t)lane});
        }
    }
}

static void close_gaps(const Orders *orders, int64_t now_ms) {
    int64_t free_at_ms = now_ms;
    LIST_EACH (i, *orders) {
        Order *order = &orders->at[i];
        if (order->times) {
            move_to(order, MIN_OF(order->begins_ms, free_at_ms));
            free_at_ms = MAX_OF(order_last_ends_ms(order), now_ms);
        }
    }
}

static bool give_back_cancelled(Txn *txn, const Owner *player, const Orders *orders) {
    bool has_moved = false;
    LIST_EACH (i, *orders) {
        if (orders->at[i].times == 0) {
            has_moved |= lane_give_back(txn, player->inventory, orders->at[i].lane);
        }
    }
    return has_moved;
}

static bool can_give_back(Engine *engine, const Owner *player, const Orders *orders) {
    const Txn *committed = transaction_slots(engine);
    Txn trial = {.effort = committed->effort, .now_ms = committed->now_ms};
    bool has_moved = give_back_cancelled(&trial, player, orders);
    txn_rewind(&trial, 0);
    txn_free(&trial);
    return has_moved;
}

// Also notes whether the next craft waits for room.
static int64_t find_due_ms(Engine *engine, Owner *player, const Orders *orders) {
    int64_t now_ms = transaction_slots(engine)->now_ms;
    int64_t due_ms = orders->count ? DUE_AFTER_A_CHANGE : DUE_NEVER;
    Order *next = first_running(orders);
    if (next) {
        Job job = job_of(engine, player, next);
        next->is_waiting = next->ends_ms <= now_ms && !job_can_finish(engine, &job);
        due_ms = next->is_waiting ? due_ms : MAX_OF(next->ends_ms, now_ms);
    }
    return can_give_back(engine, player, orders) ? now_ms : due_ms;
}

void queue_review(Engine *engine, Owner *player) {
    if (!is_of_concern(player)) {
        return;
    }
    Workload *workload = workload_of(player);
    if (workload->has_held_changed || workload->catalog_hash != engine->catalog->hash) {
        compare_with_held(engine, player, &workload->orders);
        workload->has_held_changed = false;
    }
    close_gaps(&workload->orders, transaction_slots(engine)->now_ms);
    workload->due_ms = find_due_ms(engine, player, &workload->orders);
    workload_save(engine, player);
}

static void count_off_finished(Request *request, const Effect *effect) {
    (void)request;
    count_off(first_running(&workload_of(effect->owner)->orders), effect->number);
}

// Crafts that are overdue finish together now, and the later ones each at its own time.
static void finish_alike(Finishing *finishing, Job *job) {
    Order *order = &job->order;
    int64_t now_ms = finishing->request->txn->now_ms;
    int64_t duration_ms = duration_of(order);
    if (order->ends_ms <= now_ms) {
        int64_t overdue = (now_ms - order->begins_ms) / duration_ms;
        count_off(order, finish_more(finishing, job, MIN_OF(order->times, overdue), 0));
    } else if (order->begins_ms == now_ms) {
        count_off(order, finish_more(finishing, job, order->times, duration_ms));
    }
}

static void work_on(Finishing *finishing, Job *job) {
    Txn *txn = finishing->request->txn;
    Order *order = &job->order;
    int singles_max = job->recipe->loot ? 1 : SINGLE_CRAFTS_MAX;
    for (int singles = 0;
         singles < singles_max && order->times && order->ends_ms <= finishing->until_ms;
         singles++) {
        int64_t last_ms = txn->now_ms;
        txn->now_ms = MAX_OF(last_ms, order->ends_ms);
        if (!finish_one(finishing, job)) {
            txn->now_ms = last_ms;
            return;
        }
        count_off(order, 1);
        finish_alike(finishing, job);
    }
}

static Reason check_shares(Request *request, const Job *job) {
    request->charged_to = cached_name(&job->owner->cached);
    if (!ledger_share_has_room(request->engine, job->owner)) {
        return REASON_LIMIT_REACHED;
    }
    return request_check_room_for_events(request, job->recipe->loot ? 2 : 1);
}

static Reason finish_crafts(Request *request, Job *job, int64_t until_ms) {
    const Inventory *inventory = job->owner->inventory;
    Reason reason = check_shares(request, job);
    if (reason) {
        laps_forget(job->owner);
        return reason;
    }
    int64_t first_serial = *request->txn->last_serial + 1;
    int64_t ordered = job->order.times;
    Finishing finishing = {request, until_ms};
    count_off(&job->order, laps_skip(&finishing, job, can_go_on_alike));
    work_on(&finishing, job);
    int64_t crafts = ordered - job->order.times;
    if (crafts) {
        tell_game_of_crafts(request, inventory, job->recipe, crafts, first_serial);
        finishing_tell_of_loot(&finishing, job);
    }
    finishing_free(&finishing);
    return request_later(request, (Effect){count_off_finished, job->owner, .number = crafts});
}

Reason queue_run(Request *request, Owner *player, int64_t until_ms) {
    transaction_touch(request->engine, player);
    Workload *workload = workload_find(player);
    // Units come back in a transaction of their own, since they need no room for an event.
    if (workload == NULL || give_back_cancelled(request->txn, player, &workload->orders)) {
        return REASON_OK;
    }
    const Order *next = first_running(&workload->orders);
    if (next == NULL || next->ends_ms > request->txn->now_ms) {
        return REASON_OK;
    }
    Job job = job_of(request->engine, player, next);
    // If it is not, the review that follows the commit cancels it.
    return is_sound(request->txn, &job) ? finish_crafts(request, &job, until_ms) : REASON_OK;
}
