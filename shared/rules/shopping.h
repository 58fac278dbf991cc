// Buying and selling, but for stocks, which only the server knows.
#ifndef COFFER_SHOPPING_H
#define COFFER_SHOPPING_H

#include "play.h"

#define SHOP_FLAG "shop:"

bool is_at_shop(const Map *flags, Slice shop);
// Finds the offer that a purchase, or the first fields of a sale, name at that price.
Reason offer_find(const Play *game, const WireBuy *deal, bool buys, const Offer **offer);
WireBuy deal_of_sale(const WireSell *sale);

#endif
