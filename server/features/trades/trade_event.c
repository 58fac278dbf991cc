#include "trades/trade_event.h"

#include "trades/trade.h"

static int compare_items(const void *left, const void *right) {
    return slice_compare(((const WireGoods *)left)->item, ((const WireGoods *)right)->item);
}

static void add_contents(Tally *inside, Stack bag) {
    const Tally *packed = stack_packed(bag);
    for (uint32_t i = 0; i < packed->room; i++) {
        if (packed->lines[i].total) {
            tally_add(inside, packed->lines[i].item, packed->lines[i].total);
        }
    }
}

static void pack_contents(Packer *goods, const Tally *inside, bool is_received) {
    LIST(WireGoods) totals = {0};
    for (uint32_t i = 0; i < inside->room; i++) {
        TallyLine line = inside->lines[i];
        if (line.total) {
            LIST_ADD(totals, (WireGoods){slice_of(line.item->key), line.total,
                                         .is_received = is_received, .is_inside = true});
        }
    }
    if (totals.count) {
        qsort(totals.at, totals.count, sizeof *totals.at, compare_items);
    }
    LIST_EACH (i, totals) {
        wire_pack(goods, FIELD_GOODS, &totals.at[i]);
    }
    free(totals.at);
}

static void pack_side(Packer *goods, const Trader *giver, bool is_received) {
    Tally inside = {0};
    LIST_EACH (i, giver->offers) {
        const TradeOffer *offer = &giver->offers.at[i];
        wire_pack(goods, FIELD_GOODS,
                  &(WireGoods){slice_of(offer->seen.item->key), offer->count, offer->seen.serial,
                               is_received});
        if (stack_length(offer->seen)) {
            add_contents(&inside, offer->seen);
        }
    }
    pack_contents(goods, &inside, is_received);
    tally_free(&inside);
}

void trade_tell_game(Request *request) {
    const Trader *own = trader_of(request->actor->connection);
    REQUIRE(own->partner != NULL);
    Packer goods = {0};
    pack_side(&goods, own, false);
    pack_side(&goods, trader_of(own->partner), true);
    request_event(request,
                  (WireEvent){.kind = EVENT_TRADED,
                              .player = slice_of(request->actor->name),
                              .partner = slice_of(own->partner->actor.name),
                              .goods = wire_packed(&goods)},
                  (Stack){0});
    buffer_free(&goods.bytes);
}
