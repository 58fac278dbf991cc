// The list's names are "sells" or "buys", a shop and an item, with line breaks between, and then:
//   nothing        the stock, when it was last changed. An offer without this has the catalog's.
//   "\nchanged"    the time of that; the first release saved none
//   "\ndue"        the restock that was then the next, if any; so a reload cannot take one back
#include "shops/stocks.h"

#include "documents/world.h"

#define LEFT ""
#define CHANGED "\nchanged"
#define DUE "\ndue"

const WorldList STOCKS_LIST = {'s'};

typedef struct {
    char text[2 * NAME_BYTES_MAX + 16];
} EntryName;

static Slice name_of(EntryName *room, StockedOffer stocked, const char *item, const char *part) {
    snprintf(room->text, sizeof room->text, "%s\n%.*s\n%s%s", stocked.buys ? "buys" : "sells",
             SLICE_ARGS(stocked.shop), item, part);
    return slice_of(room->text);
}

// -1 if there is none.
static int64_t get_part(const Engine *engine, StockedOffer stocked, const char *item,
                        const char *part) {
    return world_get(engine, &STOCKS_LIST, name_of(&(EntryName){0}, stocked, item, part));
}

static void set_part(Engine *engine, StockedOffer stocked, const char *item, const char *part,
                     int64_t number) {
    if (get_part(engine, stocked, item, part) != number) {
        world_set(engine, &STOCKS_LIST, name_of(&(EntryName){0}, stocked, item, part), number);
    }
}

// The item's key, or a former one, under which a stock is saved. NULL if there is none.
static const char *find_saved_key(const Engine *engine, StockedOffer stocked) {
    const Item *item = stocked.offer->item;
    if (get_part(engine, stocked, item->key, LEFT) >= 0) {
        return item->key;
    }
    LIST_EACH (i, item->former_keys) {
        if (get_part(engine, stocked, item->former_keys.at[i], LEFT) >= 0) {
            return item->former_keys.at[i];
        }
    }
    return NULL;
}

static int64_t restock_after(const Offer *offer, int64_t time_ms) {
    int64_t period_ms = offer->restock_seconds * 1000;
    int64_t start_ms = period_ms ? time_ms - time_ms % period_ms : DUE_NEVER;
    return start_ms < DUE_NEVER - period_ms ? start_ms + period_ms : DUE_NEVER;
}

Stock stock_at(const Engine *engine, StockedOffer stocked, int64_t now_ms) {
    const Offer *offer = stocked.offer;
    REQUIRE(offer->stock >= 0);
    Stock full = {offer->stock, restock_after(offer, now_ms)};
    const char *key = find_saved_key(engine, stocked);
    if (key == NULL) {
        return full;
    }
    int64_t changed_ms = get_part(engine, stocked, key, CHANGED);
    int64_t was_due_ms = get_part(engine, stocked, key, DUE);
    int64_t due_ms = restock_after(offer, MAX_OF(changed_ms, 0));
    if (was_due_ms >= 0) {
        due_ms = MIN_OF(due_ms, was_due_ms);
    }
    return due_ms <= now_ms ? full : (Stock){get_part(engine, stocked, key, LEFT), due_ms};
}

static void save(Engine *engine, StockedOffer stocked, const char *item, Stock stock,
                 int64_t changed_ms) {
    set_part(engine, stocked, item, LEFT, stock.left);
    set_part(engine, stocked, item, CHANGED, changed_ms);
    set_part(engine, stocked, item, DUE, stock.restock_ms == DUE_NEVER ? -1 : stock.restock_ms);
}

void stock_set(Engine *engine, StockedOffer stocked, int64_t left, int64_t now_ms) {
    const Item *item = stocked.offer->item;
    REQUIRE(left >= 0);
    save(engine, stocked, item->key, (Stock){left, restock_after(stocked.offer, now_ms)}, now_ms);
    // A stock under a former key goes, or it would count again if the renaming were taken back.
    LIST_EACH (i, item->former_keys) {
        save(engine, stocked, item->former_keys.at[i], (Stock){-1, DUE_NEVER}, -1);
    }
}
