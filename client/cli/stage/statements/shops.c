// The statements about shops.
#include "statements/perform.h"
#include "text/drawing.h"

#include <inttypes.h>

typedef struct {
    CofferAmount at[COFFER_PRICE_MAX + 1];
    size_t length;
} Price;

static Price listed_price(const Call *call, CofferShopSide side, const char *item) {
    Price price = {0};
    price.length =
        coffer_price(call->client, call_name(call, 0), side, item, price.at, COFFER_PRICE_MAX);
    return price;
}

static Price sale_price(const Call *call, CofferStack stack) {
    Price price = {0};
    price.length =
        coffer_sale_price(call->client, call_name(call, 0), stack, price.at, COFFER_PRICE_MAX);
    return price;
}

// The one after "at". A part of 0 is left out, as it is of the price of a worn item.
static Price written_price(Call *call) {
    Price price = {0};
    Slice name;
    int64_t count = 0;
    for (Slice inside = tags_inside(call->given->tags);
         price.length < COUNT_OF(price.at) && next_tag(&inside, &name, &count);) {
        if (count != 0) {
            price.at[price.length++] = (CofferAmount){call_text(call, name), count};
        }
    }
    return price;
}

CofferRequest send_buy(Call *call) {
    Price price = call->given->tags ? written_price(call)
                                    : listed_price(call, COFFER_SHOP_SELLS, call_name(call, 1));
    return coffer_buy(call->client, call_name(call, 0), call_name(call, 1), call_number(call, 0),
                      price.at, price.length);
}

CofferRequest send_sell(Call *call) {
    CofferSlot slot = call_slot(call, call->given->slots.at[0], NULL);
    CofferSlot corner = slot;
    corner.index = coffer_grid_corner(
        coffer_find_container(coffer_inventory(call->client, slot.inventory), slot.container),
        slot.index);
    CofferStack stack = coffer_predicted(call->client, corner);
    // For an empty slot any item will do, so that the server names the fault.
    const CofferItem *item =
        stack.item ? stack.item
                   : coffer_shop_item(call->client, call_name(call, 0), COFFER_SHOP_BUYS, 0);
    const char *key = item ? coffer_item_key(item) : "nothing";
    Price price = stack.item ? sale_price(call, stack) : listed_price(call, COFFER_SHOP_BUYS, key);
    if (call->given->tags) {
        price = written_price(call);
    }
    return coffer_sell(call->client, call_name(call, 0), slot, key, call_number(call, 0), price.at,
                       price.length);
}

static CofferShopSide side_of(const Call *call) {
    return captures_have(call->given, "buys") ? COFFER_SHOP_BUYS : COFFER_SHOP_SELLS;
}

CofferRequest send_restock(Call *call) {
    return coffer_restock(call->client, call_name(call, 0), side_of(call), call_name(call, 1),
                          call_number(call, 0));
}

typedef struct {
    Map by_item;
    Map seconds;      // until the next restock, by item
    const char *last; // while there are more
} Stocks;

static void take_stocks(void *context, const CofferEvent *answer) {
    Stocks *stocks = context;
    const CofferEntry *entry = NULL;
    stocks->last = NULL;
    for (size_t i = 0; (entry = coffer_entry(answer, i)); i++) {
        *map_counter(&stocks->by_item, slice_of(entry->name)) = (uint64_t)entry->value;
        *map_counter(&stocks->seconds, slice_of(entry->name)) = (uint64_t)entry->seconds;
    }
    MAP_EACH (kept, stocks->by_item) {
        stocks->last = answer->value ? (const char *)map_key(kept).data : NULL;
    }
}

static bool fetch_stocks(Call *call, CofferShopSide side, Stocks *stocks) {
    Actor *asker = call_asker(call, call->actor);
    bool is_well = asker != NULL;
    for (bool has_more = true; is_well && has_more; has_more = stocks->last != NULL) {
        is_well = call_await(
            call, asker,
            (Awaited){coffer_list_stocks(asker->client, call_name(call, 0), side, stocks->last),
                      take_stocks, stocks});
    }
    return is_well;
}

bool expect_stock(Call *call) {
    Stocks stocks = {0};
    bool is_fetched = fetch_stocks(call, side_of(call), &stocks);
    const int64_t *stock = map_get(&stocks.by_item, slice_of(call_name(call, 1)));
    bool is_right = is_fetched && (stock ? compare_numbers(call, *stock)
                                         : stage_compare(call->stage, "a stock", "none"));
    map_clear(&stocks.by_item, free);
    map_clear(&stocks.seconds, free);
    return is_right;
}

static void draw_price(Buffer *out, const Price *price) {
    for (size_t i = 0; i < price->length; i++) {
        buffer_printf(out, "%s %s %" PRId64, i ? " +" : "", price->at[i].item, price->at[i].count);
    }
    buffer_printf(out, "%s", price->length ? "" : " nothing");
}

// Wear only lowers parts, and drops those that come to 0.
static bool is_lower(const Price *price, const Price *full) {
    for (size_t i = 0; i < price->length; i++) {
        if (price->at[i].count != full->at[i].count) {
            return true;
        }
    }
    return price->length != full->length;
}

// Lists the actor's stacks of the item that fetch less than its full price.
static void print_worn(const Call *call, const CofferItem *item, const Price *full) {
    Buffer *out = &call->stage->output;
    const CofferInventory *own = coffer_inventory(call->client, COFFER_OWN);
    const CofferContainer *container = NULL;
    for (size_t i = 0; (container = coffer_container(own, i)); i++) {
        for (int64_t index = 0; index < coffer_container_length(container); index++) {
            CofferStack stack = coffer_container_stack(container, index);
            if (stack.item != item) {
                continue;
            }
            Price price = sale_price(call, stack);
            if (is_lower(&price, full)) {
                buffer_printf(out, "  yours in slot ");
                draw_slot(out, own,
                          coffer_slot(COFFER_OWN, coffer_container_key(container), index));
                buffer_printf(out, " is worn, and fetches");
                draw_price(out, &price);
                buffer_printf(out, "\n");
            }
        }
    }
}

static void draw_stock(Buffer *out, const Stocks *stocks, Slice item) {
    const int64_t *stock = map_get(&stocks->by_item, item);
    if (stock == NULL) {
        return;
    }
    int64_t seconds = *(const int64_t *)map_get(&stocks->seconds, item);
    buffer_printf(out, " (%" PRId64 " more", *stock);
    buffer_printf(out, seconds ? ", restocked in %" PRId64 " s)" : ")", seconds);
}

static bool print_side(Call *call, CofferShopSide side) {
    Buffer *out = &call->stage->output;
    const char *shop = call_name(call, 0);
    Stocks stocks = {0};
    bool is_fetched = fetch_stocks(call, side, &stocks);
    const CofferItem *item = NULL;
    for (size_t i = 0; is_fetched && (item = coffer_shop_item(call->client, shop, side, i)); i++) {
        Price price = listed_price(call, side, coffer_item_key(item));
        buffer_printf(out, "%s %s for", side == COFFER_SHOP_BUYS ? "buys" : "sells",
                      coffer_item_key(item));
        draw_price(out, &price);
        draw_stock(out, &stocks, slice_of(coffer_item_key(item)));
        buffer_printf(out, "\n");
        if (side == COFFER_SHOP_BUYS) {
            print_worn(call, item, &price);
        }
    }
    map_clear(&stocks.by_item, free);
    map_clear(&stocks.seconds, free);
    return is_fetched;
}

bool act_shop(Call *call) {
    if (call_name(call, 0)) {
        return print_side(call, COFFER_SHOP_SELLS) && print_side(call, COFFER_SHOP_BUYS);
    }
    const char *shop = NULL;
    for (size_t i = 0; (shop = coffer_shop(call->client, i)); i++) {
        buffer_printf(&call->stage->output, "%s%s\n", shop,
                      coffer_is_at_shop(call->client, shop) ? " (you are there)" : "");
    }
    return true;
}
