// Buying and selling, but for stocks, which only the server knows. A price that is not the
// right one is refused.
#ifndef COFFER_SHOPPING_H
#define COFFER_SHOPPING_H

#include "rules/action.h"

#define SHOP_FLAG "shop:"

bool shop_is_in_reach(const Map *flags, Slice shop);
// What the shop pays for one unit with those tags. The list lies in `room`.
Amounts shop_sale_price(const Offer *offer, Tags tags, Amount room[AMOUNTS_MAX]);
// These find the offer that a deal names, and check its price.
Reason shop_check_purchase(const PlayerAction *action, const WireBuy *buy, const Offer **offer);
Reason shop_check_sale(const PlayerAction *action, const WireSell *sale, const Offer **offer);

#endif
