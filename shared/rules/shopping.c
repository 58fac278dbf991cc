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

// Gives the tag's starting value if it lowers the offer's price as it falls, and else 0.
static int64_t full_wear(const Offer *offer, const char *tag) {
    return offer->ignores_wear ? 0 : tags_get(offer->item->tags, slice_of(tag));
}

static bool depends_on_wear(const Offer *offer) {
    LIST_EACH (i, offer->item->breaks_at_zero) {
        if (full_wear(offer, offer->item->breaks_at_zero.at[i])) {
            return true;
        }
    }
    return false;
}

static int64_t scaled_by_wear(const Offer *offer, Tags tags, int64_t count) {
    REQUIRE(offer->item != NULL);
    LIST_EACH (i, offer->item->breaks_at_zero) {
        const char *tag = offer->item->breaks_at_zero.at[i];
        int64_t full = full_wear(offer, tag);
        int64_t left = tags_get(tags, slice_of(tag));
        if (full > 0 && left < full) {
            count = count * left / full;
        }
    }
    return count;
}

Amounts shop_sale_price(const Offer *offer, Tags tags, Amount room[AMOUNTS_MAX]) {
    Amounts price = {room};
    LIST_EACH (i, offer->price) {
        Amount part = offer->price.at[i];
        part.count = scaled_by_wear(offer, tags, part.count);
        if (part.count) {
            room[price.count++] = part;
        }
    }
    return price;
}

static Reason find_offer(const PlayerAction *action, Slice shop, Slice item, bool buys,
                         const Offer **offer) {
    const Offers *offers = catalog_offers(action->catalog, shop, buys);
    if (offers == NULL) {
        return REASON_UNKNOWN_SHOP;
    }
    if (!shop_is_in_reach(action->flags, shop)) {
        return REASON_NOT_ALLOWED;
    }
    *offer = map_get(&offers->by_item, item);
    return *offer ? REASON_OK : REASON_NOT_OFFERED;
}

Reason shop_check_purchase(const PlayerAction *action, const WireBuy *buy, const Offer **offer) {
    Reason reason = find_offer(action, buy->shop, buy->item, false, offer);
    if (reason) {
        return reason;
    }
    return is_price(buy->price, &(*offer)->price) ? REASON_OK : REASON_PRICE_CHANGED;
}

Reason shop_check_sale(const PlayerAction *action, const WireSell *sale, const Offer **offer) {
    Reason reason = find_offer(action, sale->shop, sale->item, true, offer);
    if (reason) {
        return reason;
    }
    SlotRef ref;
    Stack there = {0};
    if (action_find_carried(action, sale->place, &ref) == REASON_OK) {
        there = txn_read(action->txn, ref);
    }
    if (there.item != (*offer)->item && depends_on_wear(*offer)) {
        return REASON_OK; // there is no price to compare, and the slot is what is wrong
    }
    Amount room[AMOUNTS_MAX];
    Amounts price = shop_sale_price(*offer, stack_tags(there), room);
    return is_price(sale->price, &price) ? REASON_OK : REASON_PRICE_CHANGED;
}

Reason action_buy(PlayerAction *action, const WireBuy *buy) {
    const Offer *offer = NULL;
    Reason reason = shop_check_purchase(action, buy, &offer);
    if (reason) {
        return reason;
    }
    Recipe purchase = {.inputs = offer->price, .outputs = {&(Amount){offer->item, 1}, 1}};
    return craft_recipe(action->txn, action->reach->own, &purchase, &(int64_t){buy->count}, false);
}

Reason action_sell(PlayerAction *action, const WireSell *sale) {
    const Offer *offer = NULL;
    SlotRef ref;
    Reason reason = shop_check_sale(action, sale, &offer);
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
    Amount room[AMOUNTS_MAX];
    Recipe payment = {.outputs = shop_sale_price(offer, stack_tags(there), room)};
    return craft_recipe(action->txn, action->reach->own, &payment, &(int64_t){sale->count}, false);
}
