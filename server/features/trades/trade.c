#include "trades/trade.h"

#include "documents/world.h"
#include "formats/ages.h"
#include "proto/codec.h"
#include "replication/replica.h"
#include "sessions/players.h"

#include <string.h>

static void release_trader(void *state) {
    Trader *trader = state;
    LIST_EACH (i, trader->offers) {
        stack_release(trader->offers.at[i].seen);
    }
    free(trader->offers.at);
}

static const AttachmentType TRADER = {sizeof(Trader), release_trader};

Trader *trader_of(Connection *connection) {
    return attachment_get(&connection->attachments, &TRADER);
}

// NULL unless the connection is in a trade.
static Trader *find_trading(const Connection *connection) {
    Trader *trader = attachment_find(&connection->attachments, &TRADER);
    return trader && trader->partner ? trader : NULL;
}

static void mark_due(Connection *connection) {
    trader_of(connection)->is_due = true;
    replica_mark(connection);
}

static void tell_both(Connection *connection) {
    mark_due(connection);
    mark_due(trader_of(connection)->partner);
}

// After any change, both have to accept again.
static void revise(Connection *connection) {
    Trader *own = trader_of(connection);
    Trader *other = trader_of(own->partner);
    REQUIRE(other->partner == connection);
    own->revision = connection->engine->world->counters.transactions;
    other->revision = own->revision;
    own->has_accepted = false;
    other->has_accepted = false;
    tell_both(connection);
}

void trade_open(Connection *one, Connection *other) {
    REQUIRE(one != other && !find_trading(one) && !find_trading(other));
    int64_t handle = one->engine->world->counters.transactions;
    *trader_of(one) = (Trader){.partner = other, .handle = handle};
    *trader_of(other) = (Trader){.partner = one, .handle = handle};
    revise(one);
}

static void leave(Connection *connection, Reason reason) {
    Trader *trader = trader_of(connection);
    replica_notify(connection, SECTION_OF(CLOSED, closed, trader->handle, .reason = reason));
    release_trader(trader);
    *trader = (Trader){0};
}

void trade_end(Connection *connection, Reason reason) {
    const Trader *trader = find_trading(connection);
    if (trader) {
        Connection *partner = trader->partner;
        leave(connection, reason);
        leave(partner, reason);
    }
}

SlotRef trade_offer_slot(const Connection *connection, const TradeOffer *offer) {
    return (SlotRef){
        inventory_container(connection->actor.player->inventory, slice_of(offer->container)),
        offer->index};
}

TradeOffer *trade_find_offer(Connection *connection, SlotRef ref) {
    const Trader *trader = trader_of(connection);
    LIST_EACH (i, trader->offers) {
        if (slot_refs_are_equal(trade_offer_slot(connection, &trader->offers.at[i]), ref)) {
            return &trader->offers.at[i];
        }
    }
    return NULL;
}

// The caller releases it.
static Stack look_at(SlotRef ref) {
    bool is_carried = ref.container && container_is_carried(ref.container);
    Stack stack = stack_closed(is_carried ? txn_read(&CONFIRMED, ref) : (Stack){0});
    stack.marks = 0;
    return stack;
}

static void withdraw_offer(Trader *trader, TradeOffer *offer) {
    stack_release(offer->seen);
    const TradeOffer *last = &trader->offers.at[--trader->offers.count];
    memmove(offer, offer + 1, (size_t)(last - offer) * sizeof *offer);
}

void trade_set_offer(Connection *connection, SlotRef ref, int64_t count) {
    Trader *trader = trader_of(connection);
    TradeOffer *offer = trade_find_offer(connection, ref);
    if (offer && count) {
        offer->count = count;
    } else if (offer) {
        withdraw_offer(trader, offer);
    } else if (count) {
        TradeOffer added = {.index = ref.index, .count = count, .seen = look_at(ref)};
        slice_copy_text(slice_of(ref.container->key), added.container, sizeof added.container);
        LIST_ADD(trader->offers, added);
    }
    revise(connection);
}

void trade_accept(Connection *connection) {
    trader_of(connection)->has_accepted = true;
    tell_both(connection);
}

// An offer stands only while its slot still holds what was offered.
void trade_recheck_offers(Engine *engine, Owner *owner) {
    (void)engine;
    Connection *connection = player_connection(owner);
    Trader *trader = connection ? find_trading(connection) : NULL;
    if (trader == NULL) {
        return;
    }
    for (size_t i = trader->offers.count; i-- > 0;) {
        TradeOffer *offer = &trader->offers.at[i];
        Stack was = offer->seen;
        Stack now = look_at(trade_offer_slot(connection, offer));
        offer->seen = now;
        if (!stacks_are_equal(was, now)) {
            revise(connection);
        }
        if (now.item != was.item || now.serial != was.serial || now.count < offer->count ||
            stack_is_bound(now)) {
            withdraw_offer(trader, offer);
        }
        stack_release(was);
    }
}

static void put_offers(Buffer *out, const Trader *trader, bool are_own) {
    LIST_EACH (i, trader->offers) {
        const TradeOffer *offer = &trader->offers.at[i];
        Stack offered = offer->seen;
        offered.count = offer->count;
        Buffer bytes = {0};
        Packer ages = {0};
        stack_encode(&bytes, offered);
        ages_pack(&ages, offered);
        WIRE_PUT(out, OFFERED, offered, slice_of(are_own ? offer->container : NULL),
                 are_own ? offer->index : 0, .stack = buffer_slice(&bytes),
                 .ages = wire_packed(&ages));
        buffer_free(&ages.bytes);
        buffer_free(&bytes);
    }
}

void trade_put_if_due(Connection *connection, Buffer *update) {
    Trader *own = find_trading(connection);
    if (own == NULL || !own->is_due) {
        return;
    }
    const Trader *other = trader_of(own->partner);
    WIRE_PUT(update, TRADE, trade, own->handle, own->revision, slice_of(own->partner->actor.name),
             own->has_accepted, .partner_has_accepted = other->has_accepted);
    put_offers(update, own, true);
    put_offers(update, other, false);
    own->is_due = false;
}

void trades_end_all(Engine *engine) {
    MAP_EACH (entry, *connections_all(engine)) {
        trade_end(map_value(entry), REASON_STALE_CATALOG);
    }
}

void trade_end_with_link(Connection *connection, Reason reason) {
    (void)reason; // the partner is not told why
    trade_end(connection, REASON_CONNECTION_LOST);
}
