// Shops' stocks. The exchange itself is one of the shared rules. An offer without a stock never
// runs out, and one with too little is REASON_SOLD_OUT.
#include "dispatch/handling.h"
#include "dispatch/paging.h"
#include "items/requests.h"
#include "rules/shopping.h"
#include "shops/requests.h"

// From "sells" or "buys", a shop and an item, with line breaks between, to the stock. An offer that
// is not listed has the catalog's.
static const WorldList STOCKS_LIST = {'s'};

typedef struct {
    char text[2 * NAME_BYTES_MAX + 8];
} StockName;

static Slice stock_name(StockName *room, const WireRestock *stock) {
    snprintf(room->text, sizeof room->text, "%s\n%.*s\n%.*s", stock->buys ? "buys" : "sells",
             SLICE_ARGS(stock->shop), SLICE_ARGS(stock->item));
    return slice_of(room->text);
}

// -1 if none is saved under that key.
static int64_t saved_stock(const Engine *engine, Slice shop, bool buys, const char *key) {
    return world_get(engine, &STOCKS_LIST,
                     stock_name(&(StockName){0}, &(WireRestock){shop, buys, slice_of(key)}));
}

static int64_t stock_of(const Engine *engine, Slice shop, bool buys, const Offer *offer) {
    const Names *former_keys = &offer->item->former_keys;
    int64_t saved = saved_stock(engine, shop, buys, offer->item->key);
    for (size_t i = 0; saved < 0 && i < former_keys->count; i++) {
        saved = saved_stock(engine, shop, buys, former_keys->at[i]);
    }
    return saved < 0 ? offer->stock : saved;
}

// A stock under a former key goes, or it would count again if the renaming were taken back.
static void restock(Request *request, const Effect *effect) {
    Engine *engine = request->engine;
    WireRestock stock = effect->operation.restock;
    const Names *former_keys = &catalog_item(engine->catalog, stock.item)->former_keys;
    world_set(engine, &STOCKS_LIST, stock_name(&(StockName){0}, &stock), stock.stock);
    LIST_EACH (i, *former_keys) {
        if (saved_stock(engine, stock.shop, stock.buys, former_keys->at[i]) >= 0) {
            stock.item = slice_of(former_keys->at[i]);
            world_set(engine, &STOCKS_LIST, stock_name(&(StockName){0}, &stock), -1);
        }
    }
}

static Reason take_from_stock(Request *request, Slice shop, bool buys, const Offer *offer,
                              int64_t count) {
    if (offer->stock < 0) {
        return REASON_OK;
    }
    int64_t left = stock_of(request->engine, shop, buys, offer) - count;
    if (left < 0) {
        return REASON_SOLD_OUT;
    }
    Section lowered =
        *SECTION_OF(RESTOCK, restock, shop, buys, slice_of(offer->item->key), .stock = left);
    return request_later(request, (Effect){restock, .operation = lowered});
}

Reason handle_buy(Request *request) {
    const WireBuy *asked = &request->operation.buy;
    Reach reach;
    PlayerAction action = request_action(request, &reach);
    const Offer *offer = NULL;
    Reason reason = shop_check_purchase(&action, asked, &offer);
    if (!reason) {
        reason = take_from_stock(request, asked->shop, false, offer, asked->count);
    }
    if (reason) {
        return reason;
    }
    transaction_allow_making(request->engine, (Amount){offer->item, asked->count});
    return handle_rule(request);
}

Reason handle_sell(Request *request) {
    const WireSell *asked = &request->operation.sell;
    Reach reach;
    PlayerAction action = request_action(request, &reach);
    const Offer *offer = NULL;
    Reason reason = shop_check_sale(&action, asked, &offer);
    if (!reason) {
        reason = take_from_stock(request, asked->shop, true, offer, asked->count);
    }
    if (reason) {
        return reason;
    }
    transaction_allow_making_each(request->engine, &offer->price, asked->count);
    return handle_rule(request);
}

Reason handle_restock(Request *request) {
    const WireRestock *asked = &request->operation.restock;
    const Offers *offers = catalog_offers(request->engine->catalog, asked->shop, asked->buys);
    if (offers == NULL) {
        return REASON_UNKNOWN_SHOP;
    }
    const Offer *offer = map_get(&offers->by_item, asked->item);
    if (offer == NULL || offer->stock < 0) {
        return REASON_NOT_OFFERED;
    }
    return request_later(request, (Effect){restock});
}

Reason handle_stocks(Request *request) {
    const WireStocks *asked = &request->operation.stocks;
    const Offers *offers = catalog_offers(request->engine->catalog, asked->shop, asked->buys);
    if (offers == NULL) {
        return REASON_UNKNOWN_SHOP;
    }
    if (request->actor->role == ACTOR_PLAYER &&
        !shop_is_in_reach(request_flags(request), asked->shop)) {
        return REASON_NOT_ALLOWED;
    }
    NamePage page = {0};
    LIST_EACH (i, offers->listed) {
        if (offers->listed.at[i]->stock >= 0) {
            paging_offer(&page, slice_of(offers->listed.at[i]->item->key), asked->after);
        }
    }
    work_count_steps(&request->engine->work, (int64_t)offers->listed.count);
    request->answer.value = paging_cut(&page);
    LIST_EACH (i, page) {
        const Offer *offer = map_get(&offers->by_item, page.at[i]);
        WIRE_PUT(&request->attached, ENTRY, entry, page.at[i],
                 .value = stock_of(request->engine, asked->shop, asked->buys, offer));
    }
    free(page.at);
    return REASON_OK;
}

const Feature SHOPS_FEATURE = {
    .requests = SHOPS_REQUESTS,
    .lists = (const WorldList *const[]){&STOCKS_LIST, NULL},
};
