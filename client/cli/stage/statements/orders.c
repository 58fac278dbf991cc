// The statements about timed crafts. They name an order by its place in the queue, from 1.
#include "statements/perform.h"

#include <inttypes.h>

// The clock runs on during a scenario.
enum { SLACK_MS = 5000 };

static CofferOrder nth_order(const CofferInventory *inventory, int64_t place) {
    return place >= 1 && place <= INT32_MAX ? coffer_order(inventory, (size_t)place - 1)
                                            : (CofferOrder){0};
}

// A place that has no order is sent as a number that none has, for the server to refuse.
static int64_t number_to_send(CofferOrder order) {
    return order.recipe ? order.number : INT64_MAX;
}

CofferRequest send_cancel_order(Call *call) {
    CofferOrder order = nth_order(coffer_inventory(call->client, COFFER_OWN), call_number(call, 0));
    return coffer_cancel_order(call->client, number_to_send(order));
}

static void note_number(void *context, const CofferEvent *answer) {
    int64_t *place_then_number = context;
    *place_then_number = number_to_send(nth_order(answer->inspected, *place_then_number));
}

CofferRequest send_cancel_order_of(Call *call) {
    const char *player = call_name(call, 0);
    int64_t number = call_number(call, 0);
    if (!call_inspect(call, call->actor, coffer_player(player), note_number, &number)) {
        call->is_failed = true;
        return 0;
    }
    return coffer_cancel_order_of(call->client, player, number);
}

// The one that the name at that index gives, or else the actor's own. NULL with a failure.
static const CofferInventory *inventory_of(const Call *call, size_t name) {
    if (name >= call->given->names.count) {
        return has_inventory(call) ? coffer_inventory(call->client, COFFER_OWN) : NULL;
    }
    CofferOwner owner = call_owner(call, name);
    const CofferInventory *inventory = coffer_followed(call->client, owner);
    if (inventory == NULL && owner.kind == COFFER_OWNER_CHEST) {
        inventory = coffer_inventory(call->client, coffer_find_chest(call->client, owner.name));
    }
    if (inventory == NULL) {
        stage_fail(call->stage, "%s neither has %s open nor follows it", call->actor->name,
                   owner.name);
    }
    return inventory;
}

bool expect_orders(Call *call) {
    const CofferInventory *inventory = inventory_of(call, 0);
    size_t count = 0;
    while (coffer_order(inventory, count).recipe) {
        count++;
    }
    return inventory && compare_numbers(call, (int64_t)count);
}

static void describe(Buffer *out, const char *recipe, int64_t times, bool is_waiting) {
    if (recipe) {
        buffer_printf(out, "%s %" PRId64 "%s", recipe, times, is_waiting ? " waiting" : "");
    } else {
        buffer_printf(out, "no such order");
    }
}

bool expect_order(Call *call) {
    const CofferInventory *inventory = inventory_of(call, 1);
    CofferOrder order = nth_order(inventory, call_number(call, 0));
    Buffer expected = {0};
    Buffer found = {0};
    describe(&expected, call_name(call, 0), call_number(call, 1),
             captures_have(call->given, "waiting"));
    describe(&found, order.recipe, order.times, order.is_waiting);
    bool holds =
        inventory && stage_compare(call->stage, buffer_text(&expected), buffer_text(&found));
    buffer_free(&expected);
    buffer_free(&found);
    return holds;
}

bool expect_order_ends(Call *call) {
    const CofferInventory *inventory = inventory_of(call, 0);
    if (inventory == NULL) {
        return false;
    }
    CofferOrder order = nth_order(inventory, call_number(call, 0));
    if (order.times == 0) {
        return stage_compare(call->stage, "a craft under way", "none");
    }
    int64_t seconds = call_number(call, 1);
    int64_t left_ms = order.ends_ms - coffer_clock_ms(call->client);
    // A client's clock lags by the time that it took to be told.
    bool is_near = (left_ms - 500) / 1000 < seconds && (left_ms + SLACK_MS) / 1000 >= seconds;
    return is_near || stage_fail(call->stage, "expected: %" PRId64 " s\nfound:    %" PRId64 " ms",
                                 seconds, left_ms);
}
