// A trade between two connected players. It is never saved: offered stacks stay in their slots
// until the one transaction that exchanges them. So a lost link or a reload simply ends it.
#ifndef COFFER_TRADE_H
#define COFFER_TRADE_H

#include "sessions/connection.h"

typedef struct {
    char container[NAME_BYTES_MAX + 1];
    uint32_t index;
    int64_t count;
    Stack seen; // the whole stack, without its marks; holds a reference
} TradeOffer;

// One player's side.
typedef struct {
    char asked[NAME_BYTES_MAX + 1]; // the player whom they last asked to trade
    Connection *partner;            // NULL outside a trade, and then the rest is zeros
    int64_t handle;
    int64_t revision;
    LIST(TradeOffer) offers;
    bool has_accepted;
    bool is_due;
} Trader;

Trader *trader_of(Connection *connection);

void trade_open(Connection *one, Connection *other);
// For both players. Does nothing to a connection that is in no trade.
void trade_end(Connection *connection, Reason reason);

// It has no container if that is gone.
SlotRef trade_offer_slot(const Connection *connection, const TradeOffer *offer);
// NULL if nothing of that slot is on offer.
TradeOffer *trade_find_offer(Connection *connection, SlotRef ref);
// A count of 0 withdraws it.
void trade_set_offer(Connection *connection, SlotRef ref, int64_t count);
void trade_accept(Connection *connection);

// For the feature's table.
void trades_end_all(Engine *engine);
void trade_recheck_offers(Engine *engine, Owner *owner);
void trade_put_if_due(Connection *connection, Buffer *update);
void trade_end_with_link(Connection *connection, Reason reason);

#endif
