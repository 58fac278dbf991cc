// The requests about shops. The exchange itself is one of the shared rules. An offer without a
// stock never runs out, and one with too little is REASON_SOLD_OUT.
#include "dispatch/handling.h"
#include "dispatch/paging.h"
#include "documents/world_clock.h"
#include "items/requests.h"
#include "rules/shopping.h"
#include "shops/requests.h"
#include "shops/stocks.h"

// The effect's subject is the offer.
static void restock(Request *request, const Effect *effect) {
    const WireRestock *stock = &effect->operation.restock;
    stock_set(request->engine, (StockedOffer){stock->shop, stock->buys, effect->subject},
              stock->stock, request->txn->now_ms);
}

// The price is that of one unit.
static void tell_game(Request *request, EventKind kind, Slice shop, Stack units,
                      const Amounts *price) {
    Packer parts = {0};
    LIST_EACH (i, *price) {
        wire_pack(&parts, FIELD_AMOUNTS,
                  &(WireTag){slice_of(price->at[i].item->key), price->at[i].count});
    }
    request_event(request,
                  (WireEvent){.kind = kind,
                              .player = slice_of(request->actor->name),
                              .shop = shop,
                              .price = wire_packed(&parts)},
                  units);
    buffer_free(&parts.bytes);
}

// Call while the units are in their slot. If they are not there, the sale will be refused.
static void tell_game_of_sale(Request *request, PlayerAction *action, const Offer *offer) {
    const WireSell *asked = &request->operation.sell;
    SlotRef ref;
    if (action_find_carried(action, asked->place, &ref)) {
        return;
    }
    Stack units = txn_read(request->txn, ref);
    if (units.item != offer->item) {
        return;
    }
    units.count = asked->count;
    Amount room[AMOUNTS_MAX];
    Amounts price = shop_sale_price(offer, stack_tags(units), room);
    tell_game(request, EVENT_SOLD, asked->shop, units, &price);
}

static Reason take_from_stock(Request *request, Slice shop, bool buys, const Offer *offer,
                              int64_t count) {
    if (offer->stock < 0) {
        return REASON_OK;
    }
    StockedOffer stocked = {shop, buys, offer};
    int64_t left = stock_at(request->engine, stocked, request->txn->now_ms).left - count;
    if (left < 0) {
        return REASON_SOLD_OUT;
    }
    Section lowered =
        *SECTION_OF(RESTOCK, restock, shop, buys, slice_of(offer->item->key), .stock = left);
    return request_later(request, (Effect){restock, .subject = offer, .operation = lowered});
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
    tell_game(request, EVENT_BOUGHT, asked->shop, (Stack){offer->item, asked->count},
              &offer->price);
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
    tell_game_of_sale(request, &action, offer);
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
    return request_later(request, (Effect){restock, .subject = offer});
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
        Stock stock = stock_at(request->engine, (StockedOffer){asked->shop, asked->buys, offer},
                               request->engine->clock.now_ms);
        WIRE_PUT(&request->attached, ENTRY, entry, page.at[i],
                 world_clock_seconds_until(request->engine, stock.restock_ms), .value = stock.left);
    }
    free(page.at);
    return REASON_OK;
}

const Feature SHOPS_FEATURE = {
    .requests = SHOPS_REQUESTS,
    .lists = (const WorldList *const[]){&STOCKS_LIST, NULL},
};
