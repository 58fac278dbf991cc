// The client's copy of its trade.
#ifndef COFFER_TRADING_H
#define COFFER_TRADING_H

#include "coffer.h"
#include "slots/inventory.h"

typedef struct {
    char container[NAME_BYTES_MAX + 1];
    int64_t index;
    Stack stack; // holds a reference
} Offered;

typedef LIST(Offered) OfferedList;

// All zeros is no trade.
typedef struct {
    int64_t handle;
    CofferTrade shown;
    char partner[NAME_BYTES_MAX + 1];
    OfferedList own;
    OfferedList partners;
} Trade;

// Takes a trade or offered section. Returns false if it makes no sense.
bool trade_read(Trade *trade, Catalog *catalog, const Section *section);
// Makes that the client's trade, unless it is none.
void trade_replace(CofferClient *client, Trade *trade);
// Does nothing outside a trade.
void trade_ended(CofferClient *client, Reason reason);
void trade_free(Trade *trade);

#endif
