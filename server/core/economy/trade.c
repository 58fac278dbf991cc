#include "trade.h"

#include "publish.h"
#include "state.h"

#include <string.h>

static void tell_both(Connection *connection) {
    Connection *both[] = {connection, connection->trader->partner};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        both[i]->trader->is_due = true;
        publish_mark(both[i]);
    }
}

static void revise(Connection *connection) {
    Trader *own = connection->trader;
    Trader *other = own->partner->trader;
    own->revision = other->revision = connection->core->world.counters.transactions;
    own->has_accepted = other->has_accepted = false;
    tell_both(connection);
}

static void seat(Connection *connection, Connection *partner) {
    connection->trader = NEW(Trader);
    *connection->trader =
        (Trader){connection->core->world.counters.transactions, .partner = partner};
    connection->asked_to_trade[0] = '\0';
}

void trade_open(Connection *one, Connection *other) {
    seat(one, other);
    seat(other, one);
    revise(one);
}

void trader_destroy(Trader *trader) {
    if (trader) {
        LIST_EACH (i, trader->pledges) {
            stack_release(trader->pledges.at[i].seen);
        }
        free(trader->pledges.at);
        free(trader);
    }
}

void trade_end(Connection *connection, Reason reason) {
    Trader *trader = connection->trader;
    if (trader) {
        WIRE_PUT(&connection->notices, CLOSED, closed, trader->handle, .reason = reason);
        publish_mark(connection);
        connection->trader = NULL;
        trade_end(trader->partner, reason);
        trader_destroy(trader);
    }
}

Spot pledge_spot(const Connection *connection, const Pledge *pledge) {
    return (Spot){inventory_container(connection->player->inventory, slice_of(pledge->container)),
                  pledge->index};
}

Pledge *trade_pledge_at(const Connection *connection, Spot spot) {
    LIST_EACH (i, connection->trader->pledges) {
        Pledge *pledge = &connection->trader->pledges.at[i];
        if (spots_are_same(pledge_spot(connection, pledge), spot)) {
            return pledge;
        }
    }
    return NULL;
}

// The caller releases it.
static Stack look_at(Spot spot) {
    bool is_carried = spot.container && container_is_carried(spot.container);
    Stack stack = stack_closed(is_carried ? txn_read(&CONFIRMED, spot) : (Stack){0});
    stack.marks = 0;
    return stack;
}

static void withdraw_pledge(Trader *trader, Pledge *pledge) {
    stack_release(pledge->seen);
    const Pledge *last = &trader->pledges.at[--trader->pledges.count];
    memmove(pledge, pledge + 1, (size_t)(last - pledge) * sizeof *pledge);
}

void trade_offer(Connection *connection, Spot spot, int64_t count) {
    Pledge *pledge = trade_pledge_at(connection, spot);
    if (pledge && count) {
        pledge->count = count;
    } else if (pledge) {
        withdraw_pledge(connection->trader, pledge);
    } else if (count) {
        Pledge added = {.index = spot.index, .count = count, .seen = look_at(spot)};
        slice_copy_text(slice_of(spot.container->key), added.container, sizeof added.container);
        LIST_ADD(connection->trader->pledges, added);
    }
    revise(connection);
}

void trade_accept(Connection *connection) {
    connection->trader->has_accepted = true;
    tell_both(connection);
}

void trade_recheck(Connection *connection) {
    Trader *trader = connection->trader;
    for (size_t i = trader ? trader->pledges.count : 0; i-- > 0;) {
        Pledge *pledge = &trader->pledges.at[i];
        Stack was = pledge->seen;
        Stack now = pledge->seen = look_at(pledge_spot(connection, pledge));
        if (!stacks_are_equal(was, now)) {
            revise(connection);
        }
        if (now.item != was.item || now.serial != was.serial || now.count < pledge->count ||
            stack_is_bound(now)) {
            withdraw_pledge(trader, pledge);
        }
        stack_release(was);
    }
}

static void put_pledges(Buffer *out, const Trader *trader, bool are_own) {
    LIST_EACH (i, trader->pledges) {
        const Pledge *pledge = &trader->pledges.at[i];
        Stack offered = pledge->seen;
        offered.count = pledge->count;
        Buffer bytes = {0};
        stack_encode(&bytes, offered);
        WIRE_PUT(out, OFFERED, offered, slice_of(are_own ? pledge->container : NULL),
                 are_own ? pledge->index : 0, .stack = buffer_slice(&bytes));
        buffer_free(&bytes);
    }
}

void trade_put_due(Buffer *out, Connection *connection) {
    Trader *own = connection->trader;
    if (own && own->is_due) {
        const Trader *other = own->partner->trader;
        WIRE_PUT(out, TRADE, trade, own->handle, own->revision, slice_of(own->partner->claims.name),
                 own->has_accepted, .partner_has_accepted = other->has_accepted);
        put_pledges(out, own, true);
        put_pledges(out, other, false);
        own->is_due = false;
    }
}
