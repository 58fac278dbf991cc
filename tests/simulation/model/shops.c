// Buying, selling and stocks.
#include "proto/codec.h"
#include "turn.h"

#include <string.h>

typedef struct {
    int shop;
    int side;
    int item;
    const OfferRule *rule;
    Dose price[DOSES]; // of one unit
} Deal;

const OfferRule *stocked_offer(const Edition *edition, int shop, int side, int item) {
    const OfferRule *rule = &edition->shops[shop].offers[side][item];
    return rule->price[0].count && rule->has_stock ? rule : NULL;
}

// The first after that time, or INT64_MAX.
static int64_t next_restock_ms(const OfferRule *offer, int64_t after_ms) {
    int64_t period_ms = offer->restock_seconds * 1000;
    return period_ms ? after_ms - after_ms % period_ms + period_ms : INT64_MAX;
}

static int64_t lapse_ms(const OfferRule *rule, SavedStock saved) {
    return MIN_OF(saved.restock_ms, next_restock_ms(rule, saved.saved_ms));
}

static bool has_restocked(const Model *model, const OfferRule *rule, SavedStock saved) {
    return saved.is_saved && model->clock_ms >= lapse_ms(rule, saved);
}

int64_t model_restock_ms(const Model *model, int shop, int side, int item) {
    SavedStock saved = model->stocks[shop][side][item];
    const OfferRule *rule = stocked_offer(model->edition, shop, side, item);
    return saved.is_saved && !has_restocked(model, rule, saved)
               ? lapse_ms(rule, saved)
               : next_restock_ms(rule, model->clock_ms);
}

int64_t model_stock(const Model *model, int shop, int side, int item) {
    SavedStock saved = model->stocks[shop][side][item];
    const OfferRule *rule = stocked_offer(model->edition, shop, side, item);
    return saved.is_saved && !has_restocked(model, rule, saved) ? saved.units : rule->stock;
}

static void set_stock(Model *model, Deal deal, int64_t units) {
    SavedStock *saved = &model->stocks[deal.shop][deal.side][deal.item];
    const OfferRule *rule = stocked_offer(model->edition, deal.shop, deal.side, deal.item);
    note_rule(model, RULE_RESTOCKED, deal.rule && has_restocked(model, rule, *saved));
    REMEMBER(model, *saved);
    *saved = (SavedStock){true, units, model->clock_ms, next_restock_ms(rule, model->clock_ms)};
}

static void record_deal(const Turn *turn, EventKind kind, const Deal *deal, Lot units) {
    Model *model = turn->model;
    Happening happening = {kind,  turn->asker->player,           NOBODY,
                           units, .shop = SHOP_KEYS[deal->shop], .first_goods = model->goods.count};
    REMEMBER(model, model->goods.count);
    for (int i = 0; i < DOSES; i++) {
        if (deal->price[i].count) {
            LIST_ADD(model->goods, (Goods){deal->price[i].item, deal->price[i].count});
        }
    }
    happening.end_of_goods = model->goods.count;
    record_event(model, happening);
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

static bool is_the_price(const Edition *edition, const Dose price[DOSES], Packed named) {
    int64_t unnamed[ITEMS] = {0};
    int64_t length = 0;
    for (int i = 0; i < DOSES; i++) {
        unnamed[price[i].item] = price[i].count;
        length += price[i].count > 0;
    }
    bool is_same = named.count == length;
    for (WireTag amount; wire_unpack(&named, FIELD_AMOUNTS, &amount);) {
        int item = item_keyed_in(edition, amount.name);
        is_same &= unnamed[item] == amount.value;
        unnamed[item] = 0;
    }
    return is_same;
}

// `sold` is NULL if the slot has no such stack. Returns whether the price is known.
static bool allow_for_wear(Model *model, Deal *deal, const Lot *sold) {
    const ItemRule *item = &model->edition->items[deal->item];
    for (int tag = 0; deal->side == BUYS && !deal->rule->ignores_wear && tag < TAG_NAMES; tag++) {
        int64_t start = item->breaks & 1 << tag ? item->tags.of[tag] : 0;
        if (start && sold == NULL) {
            return false;
        }
        for (int i = 0; start && sold->tags.of[tag] < start && i < DOSES; i++) {
            deal->price[i].count = deal->price[i].count * sold->tags.of[tag] / start;
            note_rule(model, RULE_WORN_SALE, true);
        }
    }
    return true;
}

// Makes the checks that both kinds share, and lowers the stock. `there` is the carried stack that a
// sale names, or NULL.
static Reason strike_deal(const Turn *turn, const WireBuy *asked, int side, const Lot *there,
                          Deal *deal) {
    const Edition *edition = turn->model->edition;
    *deal = (Deal){.side = side, item_keyed_in(edition, asked->item)};
    Reason reason = enter_shop(turn, asked->shop, &deal->shop);
    deal->rule = &edition->shops[deal->shop].offers[side][deal->item];
    if (reason) {
        return reason;
    }
    if (deal->rule->price[0].count == 0) {
        return REASON_NOT_OFFERED;
    }
    memcpy(deal->price, deal->rule->price, sizeof deal->price);
    if (allow_for_wear(turn->model, deal, there && there->item == deal->item ? there : NULL) &&
        !is_the_price(edition, deal->price, asked->price)) {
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
    Reason reason = strike_deal(turn, buy, SELLS, NULL, &deal);
    RecipeRule purchase = {NULL, {deal.price[0], deal.price[1]}, {{deal.item, 1}}};
    if (reason) {
        return reason;
    }
    record_deal(turn, EVENT_BOUGHT, &deal, (Lot){buy->count, .item = deal.item});
    return follow_recipe(turn->model, turn->asker->player, &purchase, buy->count);
}

Reason run_sell(Turn *turn) {
    const WireSell *sell = &turn->ask->operation.sell;
    Deal deal;
    Slot slot;
    Reason by_slot = find_places(turn, &sell->place, 1, &slot);
    Reason reason =
        strike_deal(turn, &(WireBuy){sell->shop, sell->item, sell->count, sell->price}, BUYS,
                    !by_slot && is_carried(&slot.box) ? lot_in(&slot) : NULL, &deal);
    if (reason || by_slot) {
        return reason ? reason : by_slot;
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
    Lot sold = *lot_in(&slot);
    sold.count = sell->count;
    record_deal(turn, EVENT_SOLD, &deal, sold);
    destroy(turn->model, &slot, sell->count);
    RecipeRule payment = {.outputs = {deal.price[0], deal.price[1]}};
    return follow_recipe(turn->model, turn->asker->player, &payment, sell->count);
}

Reason run_restock(Turn *turn) {
    const WireRestock *asked = &turn->ask->operation.restock;
    Deal deal = {.side = (int)asked->buys, item_keyed_in(turn->model->edition, asked->item)};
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
