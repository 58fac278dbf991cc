// Buying, selling and stocks.
#include "proto/codec.h"
#include "turn.h"

typedef struct {
    int shop;
    int side;
    int item;
    const OfferRule *rule;
} Deal;

const OfferRule *stocked_offer(const Edition *edition, int shop, int side, int item) {
    const OfferRule *rule = &edition->shops[shop].offers[side][item];
    return rule->price[0].count && rule->has_stock ? rule : NULL;
}

int64_t model_stock(const Model *model, int shop, int side, int item) {
    SavedStock saved = model->stocks[shop][side][item];
    return saved.is_saved ? saved.units : stocked_offer(model->edition, shop, side, item)->stock;
}

static void set_stock(Model *model, Deal deal, int64_t units) {
    REMEMBER(model, model->stocks[deal.shop][deal.side][deal.item]);
    model->stocks[deal.shop][deal.side][deal.item] = (SavedStock){true, units};
}

static Reason enter_shop(const Turn *turn, Slice key, int *shop) {
    int player = turn->asker->player;
    *shop = key_index(SHOP_KEYS, SHOPS, key);
    if (!turn->model->edition->shops[*shop].exists) {
        return REASON_UNKNOWN_SHOP;
    }
    bool is_there = player == NOBODY || flags_held(turn->model, player) & 1 << (AT_SHOP + *shop);
    return is_there ? REASON_OK : REASON_NOT_ALLOWED;
}

static bool is_the_price(const Dose price[DOSES], Packed named) {
    int64_t unnamed[ITEMS] = {0};
    int64_t length = 0;
    for (; length < DOSES && price[length].count; length++) {
        unnamed[price[length].item] = price[length].count;
    }
    bool is_same = named.count == length;
    for (WireTag amount; wire_unpack(&named, FIELD_AMOUNTS, &amount);) {
        is_same &= unnamed[item_keyed(amount.name)] == amount.value;
        unnamed[item_keyed(amount.name)] = 0;
    }
    return is_same;
}

// Makes the checks that both kinds share, and lowers the stock.
static Reason strike_deal(const Turn *turn, const WireBuy *asked, int side, Deal *deal) {
    *deal = (Deal){.side = side, item_keyed(asked->item)};
    Reason reason = enter_shop(turn, asked->shop, &deal->shop);
    deal->rule = &turn->model->edition->shops[deal->shop].offers[side][deal->item];
    if (reason) {
        return reason;
    }
    if (deal->rule->price[0].count == 0) {
        return REASON_NOT_OFFERED;
    }
    if (!is_the_price(deal->rule->price, asked->price)) {
        return REASON_PRICE_CHANGED;
    }
    if (!deal->rule->has_stock) {
        return REASON_OK;
    }
    int64_t left = model_stock(turn->model, deal->shop, side, deal->item) - asked->count;
    set_stock(turn->model, *deal, left);
    return left < 0 ? REASON_SOLD_OUT : REASON_OK;
}

Reason run_buy(Turn *turn) {
    const WireBuy *buy = &turn->ask->operation.buy;
    Deal deal;
    Reason reason = strike_deal(turn, buy, SELLS, &deal);
    RecipeRule purchase = {NULL, {deal.rule->price[0], deal.rule->price[1]}, {{deal.item, 1}}};
    if (reason) {
        return reason;
    }
    return follow_recipe(turn->model, turn->asker->player, &purchase, buy->count);
}

Reason run_sell(Turn *turn) {
    const WireSell *sell = &turn->ask->operation.sell;
    Deal deal;
    Slot slot;
    Reason reason = strike_deal(turn, &(WireBuy){sell->shop, sell->item, sell->count, sell->price},
                                BUYS, &deal);
    if (!reason) {
        reason = find_places(turn, &sell->place, 1, &slot);
    }
    if (reason) {
        return reason;
    }
    if (!is_carried(&slot.box)) {
        return REASON_OUT_OF_REACH;
    }
    if (lot_in(&slot)->item != deal.item || lot_in(&slot)->count < sell->count) {
        return REASON_NOT_ENOUGH;
    }
    if (has_contents(lot_in(&slot))) {
        return REASON_NOT_EMPTY;
    }
    destroy(turn->model, &slot, sell->count);
    RecipeRule payment = {.outputs = {deal.rule->price[0], deal.rule->price[1]}};
    return follow_recipe(turn->model, turn->asker->player, &payment, sell->count);
}

Reason run_restock(Turn *turn) {
    const WireRestock *asked = &turn->ask->operation.restock;
    Deal deal = {.side = (int)asked->buys, item_keyed(asked->item)};
    Reason reason = enter_shop(turn, asked->shop, &deal.shop);
    if (reason) {
        return reason;
    }
    if (!stocked_offer(turn->model->edition, deal.shop, deal.side, deal.item)) {
        return REASON_NOT_OFFERED;
    }
    set_stock(turn->model, deal, asked->stock);
    return REASON_OK;
}

Reason run_stocks(Turn *turn) {
    int shop = 0;
    return enter_shop(turn, turn->ask->operation.stocks.shop, &shop);
}
