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

static int64_t stock_of(const Engine *engine, Slice shop, bool buys, const Offer *offer) {
    int64_t saved = world_get(
        engine, &STOCKS_LIST,
        stock_name(&(StockName){0}, &(WireRestock){shop, buys, slice_of(offer->item->key)}));
    return saved < 0 ? offer->stock : saved;
}

static void restock(Request *request, const Effect *effect) {
    const WireRestock *stock = &effect->operation.restock;
    world_set(request->engine, &STOCKS_LIST, stock_name(&(StockName){0}, stock), stock->stock);
}

static Reason take_from_stock(Request *request, const WireBuy *deal, bool buys,
                              const Offer *offer) {
    if (offer->stock < 0) {
        return REASON_OK;
    }
    int64_t left = stock_of(request->engine, deal->shop, buys, offer) - deal->count;
    if (left < 0) {
        return REASON_SOLD_OUT;
    }
    Section lowered = *SECTION_OF(RESTOCK, restock, deal->shop, buys, deal->item, .stock = left);
    return request_later(request, (Effect){restock, .operation = lowered});
}

Reason handle_deal(Request *request) {
    bool buys = request->operation.type == SECTION_SELL; // the shop does
    WireBuy deal = buys ? shop_deal_of_sale(&request->operation.sell) : request->operation.buy;
    Reach reach;
    PlayerAction action = request_action(request, &reach);
    const Offer *offer = NULL;
    Reason reason = shop_find_offer(&action, &deal, buys, &offer);
    if (reason) {
        return reason;
    }
    reason = take_from_stock(request, &deal, buys, offer);
    if (reason) {
        return reason;
    }
    if (buys) {
        transaction_allow_making_each(request->engine, &offer->price, deal.count);
    } else {
        transaction_allow_making(request->engine, (Amount){offer->item, deal.count});
    }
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
