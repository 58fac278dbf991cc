// A trade between two connected players. It is never saved: offered stacks stay in their slots
// until the one transaction that exchanges them.
#ifndef COFFER_TRADE_H
#define COFFER_TRADE_H

#include "connection.h"

typedef struct {
    char container[NAME_BYTES_MAX + 1];
    uint32_t index;
    int64_t count;
    Stack seen; // the whole stack, without its marks; holds a reference
} Pledge;

struct Trader {
    int64_t handle;
    int64_t revision;
    Connection *partner;
    LIST(Pledge) pledges;
    bool has_accepted;
    bool is_due;
};

void trade_open(Connection *one, Connection *other);
// For both players. Does nothing to a connection that is in no trade.
void trade_end(Connection *connection, Reason reason);
// Accepts NULL.
void trader_destroy(Trader *trader);

// It has no container if that is gone.
Spot pledge_spot(const Connection *connection, const Pledge *pledge);
// NULL if nothing of that slot is on offer.
Pledge *trade_pledge_at(const Connection *connection, Spot spot);
// A count of 0 withdraws it.
void trade_offer(Connection *connection, Spot spot, int64_t count);
void trade_accept(Connection *connection);
// Call when the player's slots have changed.
void trade_recheck(Connection *connection);

// Appends the trade's sections, if the player has yet to hear of a change.
void trade_put_due(Buffer *out, Connection *connection);

#endif
