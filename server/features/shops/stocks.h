// The stocks of shops' offers. A restock by period is worked out from the world clock whenever a
// stock is read, so it needs no timer, and missed periods do not add up.
#ifndef COFFER_STOCKS_H
#define COFFER_STOCKS_H

#include "common/context.h"

extern const WorldList STOCKS_LIST;

// One that has a stock.
typedef struct {
    Slice shop;
    bool buys;
    const Offer *offer;
} StockedOffer;

typedef struct {
    int64_t left;
    int64_t restock_ms; // when the next is due, on the world clock; DUE_NEVER if none is
} Stock;

Stock stock_at(const Engine *engine, StockedOffer stocked, int64_t now_ms);
// Saves it. Call from an effect.
void stock_set(Engine *engine, StockedOffer stocked, int64_t left, int64_t now_ms);

#endif
