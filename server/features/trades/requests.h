// This feature's requests, and the handlers that it must define.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#ifndef COFFER_TRADES_REQUESTS_H
#define COFFER_TRADES_REQUESTS_H

#include "common/feature.h"

extern const Feature TRADES_FEATURE;

Reason handle_trade_ask(Request *request);
Reason handle_trade_offer(Request *request);
Reason handle_trade_accept(Request *request);
Reason handle_trade_cancel(Request *request);

#define TRADES_REQUESTS (const RequestHandler[]){ \
    {SECTION_TRADE_ASK, handle_trade_ask}, \
    {SECTION_TRADE_OFFER, handle_trade_offer}, \
    {SECTION_TRADE_ACCEPT, handle_trade_accept}, \
    {SECTION_TRADE_CANCEL, handle_trade_cancel}, \
    {0}}

#endif
