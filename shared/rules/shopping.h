// Buying and selling, but for stocks, which only the server knows. A price that is not the
// catalog's is refused.
#ifndef COFFER_SHOPPING_H
#define COFFER_SHOPPING_H

#include "rules/action.h"

#define SHOP_FLAG "shop:"

bool shop_is_in_reach(const Map *flags, Slice shop);
// Finds the offer that a purchase, or the first fields of a sale, name at that price.
Reason shop_find_offer(const PlayerAction *action, const WireBuy *deal, bool buys,
                       const Offer **offer);
WireBuy shop_deal_of_sale(const WireSell *sale);

#endif
