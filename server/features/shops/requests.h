// This feature's requests, and the handlers that it must define.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#ifndef COFFER_SHOPS_REQUESTS_H
#define COFFER_SHOPS_REQUESTS_H

#include "common/feature.h"

extern const Feature SHOPS_FEATURE;

Reason handle_buy(Request *request);
Reason handle_sell(Request *request);
Reason handle_restock(Request *request);
Reason handle_stocks(Request *request);

#define SHOPS_REQUESTS (const RequestHandler[]){ \
    {SECTION_BUY, handle_buy}, \
    {SECTION_SELL, handle_sell}, \
    {SECTION_RESTOCK, handle_restock}, \
    {SECTION_STOCKS, handle_stocks}, \
    {0}}

#endif
