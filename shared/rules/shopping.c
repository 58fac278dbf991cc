#include "rules/shopping.h"

#include "rules/craft.h"

#include <stdio.h>

bool shop_is_in_reach(const Map *flags, Slice shop) {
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

Reason shop_find_offer(const PlayerAction *action, const WireBuy *deal, bool buys,
                       const Offer **offer) {
    const Offers *offers = catalog_offers(action->catalog, deal->shop, buys);
    if (offers == NULL) {
        return REASON_UNKNOWN_SHOP;
    }
    if (!shop_is_in_reach(action->flags, deal->shop)) {
        return REASON_NOT_ALLOWED;
    }
    *offer = map_get(&offers->by_item, deal->item);
    if (*offer == NULL) {
        return REASON_NOT_OFFERED;
    }
    return is_price(deal->price, &(*offer)->price) ? REASON_OK : REASON_PRICE_CHANGED;
}

WireBuy shop_deal_of_sale(const WireSell *sale) {
    return (WireBuy){sale->shop, sale->item, sale->count, sale->price};
}

Reason action_buy(PlayerAction *action, const WireBuy *buy) {
    const Offer *offer = NULL;
    Reason reason = shop_find_offer(action, buy, false, &offer);
    if (reason) {
        return reason;
    }
    Recipe purchase = {.inputs = offer->price, .outputs = {&(Amount){offer->item, 1}, 1}};
    return craft_recipe(action->txn, action->reach->own, &purchase, &(int64_t){buy->count}, false);
}

Reason action_sell(PlayerAction *action, const WireSell *sale) {
    WireBuy deal = shop_deal_of_sale(sale);
    const Offer *offer = NULL;
    SlotRef ref;
    Reason reason = shop_find_offer(action, &deal, true, &offer);
    if (reason) {
        return reason;
    }
    reason = action_find_carried(action, sale->place, &ref);
    if (reason) {
        return reason;
    }
    Stack there = txn_read(action->txn, ref);
    if (there.item != offer->item || there.count < sale->count) {
        return REASON_NOT_ENOUGH;
    }
    reason = slot_destroy_units(action->txn, ref, sale->count);
    if (reason) {
        return reason;
    }
    Recipe payment = {.outputs = offer->price};
    return craft_recipe(action->txn, action->reach->own, &payment, &(int64_t){sale->count}, false);
}
