// Shops, as coffer.h offers them.
#include "core/arguments.h"
#include "rules/shopping.h"

#include <stdio.h>

_Static_assert((int)COFFER_PRICE_MAX == (int)AMOUNTS_MAX, "coffer.h differs from wire_limits.h");

const char *coffer_shop(const CofferClient *client, size_t index) {
    const MapEntry *entry = client->catalog ? client->catalog->shops.entries : NULL;
    while (entry && index--) {
        entry = map_next(entry);
    }
    return entry ? ((const Shop *)map_value(entry))->key : NULL;
}

static const Offers *offers_of(const CofferClient *client, const char *shop, CofferShopSide side) {
    return client->catalog
               ? catalog_offers(client->catalog, slice_of(shop), side == COFFER_SHOP_BUYS)
               : NULL;
}

const CofferItem *coffer_shop_item(const CofferClient *client, const char *shop,
                                   CofferShopSide side, size_t index) {
    const Offers *offers = offers_of(client, shop, side);
    return offers && index < offers->listed.count ? offers->listed.at[index]->item : NULL;
}

static const Offer *find_offer(const CofferClient *client, const char *shop, CofferShopSide side,
                               const char *item) {
    const Offers *offers = offers_of(client, shop, side);
    return offers ? map_get(&offers->by_item, slice_of(item)) : NULL;
}

static size_t copy_price(Amounts amounts, CofferAmount *price, size_t room) {
    for (size_t i = 0; i < MIN_OF(amounts.count, room); i++) {
        price[i] = (CofferAmount){amounts.at[i].item->key, amounts.at[i].count};
    }
    return amounts.count;
}

size_t coffer_price(const CofferClient *client, const char *shop, CofferShopSide side,
                    const char *item, CofferAmount *price, size_t room) {
    const Offer *offer = find_offer(client, shop, side, item);
    return offer ? copy_price(offer->price, price, room) : 0;
}

size_t coffer_sale_price(const CofferClient *client, const char *shop, CofferStack stack,
                         CofferAmount *price, size_t room) {
    const Offer *offer = find_offer(client, shop, COFFER_SHOP_BUYS, coffer_item_key(stack.item));
    if (offer == NULL) {
        return 0;
    }
    Amount parts[AMOUNTS_MAX];
    return copy_price(shop_sale_price(offer, stack_tags(private_stack(stack)), parts), price, room);
}

bool coffer_is_at_shop(const CofferClient *client, const char *shop) {
    return shop_is_in_reach(&client->mirror.flags, slice_of(shop));
}

// Fills in the price, which is a field of the deal.
static CofferRequest make_deal(CofferClient *client, const Section *deal, Packed *field,
                               const CofferAmount *price, size_t length, Reason fault) {
    Packer amounts = {0};
    if (composing_check_length(&client->requests, "price", length, AMOUNTS_MAX)) {
        fault = REASON_OUT_OF_RANGE;
    }
    for (size_t i = 0; i < length && !fault; i++) {
        fault = composing_pack(&client->requests, &amounts, FIELD_AMOUNTS,
                               &(WireTag){slice_of(price[i].item), price[i].count});
    }
    *field = wire_packed(&amounts);
    CofferRequest request = requests_make(client, deal, fault);
    buffer_free(&amounts.bytes);
    return request;
}

CofferRequest coffer_buy(CofferClient *client, const char *shop, const char *item, int64_t count,
                         const CofferAmount *price, size_t length) {
    Section *deal = SECTION_OF(BUY, buy, slice_of(shop), slice_of(item), .count = count);
    return make_deal(client, deal, &deal->buy.price, price, length, REASON_OK);
}

CofferRequest coffer_sell(CofferClient *client, const char *shop, CofferSlot slot, const char *item,
                          int64_t count, const CofferAmount *price, size_t length) {
    Reason fault = REASON_OK;
    Section *deal = SECTION_OF(SELL, sell, slice_of(shop), slice_of(item), count,
                               .place = argument_slot(slot, &fault));
    return make_deal(client, deal, &deal->sell.price, price, length, fault);
}

typedef struct {
    char text[sizeof SHOP_FLAG + NAME_BYTES_MAX];
} ShopFlag;

static const char *flag_of(ShopFlag *room, const char *shop) {
    snprintf(room->text, sizeof room->text, SHOP_FLAG "%s", shop ? shop : "");
    return room->text;
}

CofferRequest coffer_allow_shop(CofferClient *client, const char *shop, const char *player,
                                int64_t seconds) {
    if (offers_of(client, shop, COFFER_SHOP_SELLS) == NULL) {
        return requests_make(client, SECTION_OF(ALLOW_FLAG, allow_flag, .seconds = 0),
                             REASON_UNKNOWN_SHOP);
    }
    return coffer_allow_flag(client, flag_of(&(ShopFlag){0}, shop), player, seconds);
}

CofferRequest coffer_revoke_shop(CofferClient *client, const char *shop, const char *player) {
    return coffer_revoke_flag(client, flag_of(&(ShopFlag){0}, shop), player);
}
