#include "shopping.h"

#include "craft.h"

#include <stdio.h>

bool is_at_shop(const Map *flags, Slice shop) {
    char flag[sizeof SHOP_FLAG + NAME_BYTES_MAX];
    snprintf(flag, sizeof flag, SHOP_FLAG "%.*s", SLICE_ARGS(shop));
    return flags && shop.size <= NAME_BYTES_MAX && map_get(flags, slice_of(flag));
}

static bool names_amount(Packed seen, Amount amount) {
    for (WireTag named; wire_unpack(&seen, FIELD_AMOUNTS, &named);) {
        if (slice_is(named.name, amount.item->key) && named.value == amount.count) {
            return true;
        }
    }
    return false;
}

static bool is_price(Packed seen, const Amounts *price) {
    bool is_same = (size_t)seen.count == price->count;
    LIST_EACH (i, *price) {
        is_same = is_same && names_amount(seen, price->at[i]);
    }
    return is_same;
}

Reason offer_find(const Play *game, const WireBuy *deal, bool buys, const Offer **offer) {
    const Offers *offers = catalog_offers(game->catalog, deal->shop, buys);
    if (offers == NULL || !is_at_shop(game->flags, deal->shop)) {
        return offers ? REASON_NOT_ALLOWED : REASON_UNKNOWN_SHOP;
    }
    *offer = map_get(&offers->by_item, deal->item);
    if (*offer == NULL) {
        return REASON_NOT_OFFERED;
    }
    return is_price(deal->price, &(*offer)->price) ? REASON_OK : REASON_PRICE_CHANGED;
}

WireBuy deal_of_sale(const WireSell *sale) {
    return (WireBuy){sale->shop, sale->item, sale->count, sale->price};
}

Reason play_buy(Play *game, const WireBuy *buy) {
    const Offer *offer = NULL;
    Reason reason = offer_find(game, buy, false, &offer);
    if (reason) {
        return reason;
    }
    Recipe purchase = {.inputs = offer->price, .outputs = {&(Amount){offer->item, 1}, 1}};
    return craft(game->txn, game->reach->own, &purchase, &(int64_t){buy->count}, false);
}

Reason play_sell(Play *game, const WireSell *sale) {
    WireBuy deal = deal_of_sale(sale);
    const Offer *offer = NULL;
    Spot spot;
    Reason reason = offer_find(game, &deal, true, &offer);
    reason = reason ? reason : play_find_carried(game, sale->place, &spot);
    if (reason) {
        return reason;
    }
    Stack there = txn_read(game->txn, spot);
    reason = there.item == offer->item && there.count >= sale->count
                 ? destroy_units(game->txn, spot, sale->count)
                 : REASON_NOT_ENOUGH;
    Recipe payment = {.outputs = offer->price};
    return reason ? reason
                  : craft(game->txn, game->reach->own, &payment, &(int64_t){sale->count}, false);
}
