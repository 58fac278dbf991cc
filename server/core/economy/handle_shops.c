// Shops' stocks. The exchange itself is one of the shared rules.
#include "handlers.h"
#include "paging.h"
#include "shopping.h"
#include "state.h"

typedef struct {
    char text[2 * NAME_BYTES_MAX + 8];
} StockName;

static Slice stock_name(StockName *room, const WireRestock *stock) {
    snprintf(room->text, sizeof room->text, "%s\n%.*s\n%.*s", stock->buys ? "buys" : "sells",
             SLICE_ARGS(stock->shop), SLICE_ARGS(stock->item));
    return slice_of(room->text);
}

static int64_t stock_of(const Core *core, Slice shop, bool buys, const Offer *offer) {
    int64_t saved = world_get(
        core, WORLD_STOCKS,
        stock_name(&(StockName){0}, &(WireRestock){shop, buys, slice_of(offer->item->key)}));
    return saved < 0 ? offer->stock : saved;
}

static void restock(Request *request, const Effect *effect) {
    const WireRestock *stock = &effect->operation.restock;
    world_set(request->core, WORLD_STOCKS, stock_name(&(StockName){0}, stock), stock->stock);
}

Reason handle_deal(Request *request) {
    bool buys = request->operation.type == SECTION_SELL;
    WireBuy deal = buys ? deal_of_sale(&request->operation.sell) : request->operation.buy;
    const Offer *offer = NULL;
    Reach reach;
    Play game = request_play(request, &reach);
    Reason reason = offer_find(&game, &deal, buys, &offer);
    if (!reason && offer->stock >= 0) {
        int64_t left = stock_of(request->core, deal.shop, buys, offer) - deal.count;
        reason = left < 0 ? REASON_SOLD_OUT
                          : request_later(request,
                                          (Effect){restock, .operation = *SECTION_OF(
                                                                RESTOCK, restock, deal.shop, buys,
                                                                deal.item, .stock = left)});
    }
    return reason ? reason : handle_play(request);
}

Reason handle_restock(Request *request) {
    const WireRestock *asked = &request->operation.restock;
    const Offers *offers = catalog_offers(request->core->catalog, asked->shop, asked->buys);
    const Offer *offer = offers ? map_get(&offers->by_item, asked->item) : NULL;
    if (offer == NULL || offer->stock < 0) {
        return offers ? REASON_NOT_OFFERED : REASON_UNKNOWN_SHOP;
    }
    return request_later(request, (Effect){restock});
}

Reason handle_stocks(Request *request) {
    const WireStocks *asked = &request->operation.stocks;
    const Connection *connection = request->connection;
    const Offers *offers = catalog_offers(request->core->catalog, asked->shop, asked->buys);
    if (offers == NULL || (connection->player && !is_at_shop(&connection->flags, asked->shop))) {
        return offers ? REASON_NOT_ALLOWED : REASON_UNKNOWN_SHOP;
    }
    NamePage page = {0};
    LIST_EACH (i, offers->listed) {
        if (offers->listed.at[i]->stock >= 0) {
            paging_offer(&page, slice_of(offers->listed.at[i]->item->key), asked->after);
        }
    }
    request->answer.value = paging_cut(&page);
    LIST_EACH (i, page) {
        WIRE_PUT(&request->attached, ENTRY, entry, page.at[i],
                 .value = stock_of(request->core, asked->shop, asked->buys,
                                   map_get(&offers->by_item, page.at[i])));
    }
    free(page.at);
    return REASON_OK;
}
