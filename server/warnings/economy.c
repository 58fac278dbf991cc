#include "warnings/economy.h"

typedef struct {
    Economy economy;
    Map positions; // counters by an item's or a kind's address: its position plus 1
} Builder;

static void add_term_for(Builder *builder, Terms *terms, const void *address, const Item *item,
                         int64_t count) {
    uint64_t *position = map_counter(&builder->positions, MAP_KEY(address));
    if (*position == 0) {
        LIST_ADD(builder->economy.items, item);
        *position = builder->economy.items.count;
    }
    LIST_ADD(*terms, (Term){(size_t)*position - 1, count});
    builder->economy.terms++;
}

static void add_term(Builder *builder, Terms *terms, const Item *item, int64_t count) {
    add_term_for(builder, terms, item, item, count);
}

static void add_kind_term(Builder *builder, Terms *terms, KindAmount amount) {
    add_term_for(builder, terms, amount.kind, NULL, amount.count);
}

static void add_terms(Builder *builder, Terms *terms, const Amounts *amounts) {
    LIST_EACH (i, *amounts) {
        add_term(builder, terms, amounts->at[i].item, amounts->at[i].count);
    }
}

static void add_offers(Builder *builder, const Catalog *catalog, ExchangeKind kind) {
    bool player_buys = kind == EXCHANGE_BUY;
    MAP_EACH (entry, catalog->shops) {
        const Shop *shop = map_value(entry);
        const Offers *offers = player_buys ? &shop->sells : &shop->buys;
        LIST_EACH (i, offers->listed) {
            const Offer *offer = offers->listed.at[i];
            bool comes_back = offer->stock > 0 && offer->restock_seconds;
            Exchange exchange = {.kind = kind,
                                 .key = shop->key,
                                 .has_stock = offer->stock >= 0 && !comes_back,
                                 .stock = offer->stock,
                                 .restock_seconds = comes_back ? offer->restock_seconds : 0};
            add_terms(builder, player_buys ? &exchange.spent : &exchange.made, &offer->price);
            add_term(builder, player_buys ? &exchange.made : &exchange.spent, offer->item, 1);
            LIST_ADD(builder->economy.exchanges, exchange);
        }
    }
}

static void add_spoiling(Builder *builder, const Catalog *catalog) {
    LIST_EACH (i, catalog->items) {
        const Item *item = catalog->items.at[i];
        if (item->spoils_into) {
            Exchange exchange = {.kind = EXCHANGE_SPOIL};
            add_term(builder, &exchange.spent, item, 1);
            add_term(builder, &exchange.made, item->spoils_into, 1);
            LIST_ADD(builder->economy.exchanges, exchange);
        }
    }
}

static void add_choice(Builder *builder, const Map *spent_kinds, const Item *item,
                       const char *kind) {
    const KindAmount *spent = map_get(spent_kinds, slice_of(kind));
    if (spent) {
        Exchange exchange = {.kind = EXCHANGE_CHOOSE};
        add_term(builder, &exchange.spent, item, 1);
        add_kind_term(builder, &exchange.made, (KindAmount){spent->kind, 1});
        LIST_ADD(builder->economy.exchanges, exchange);
    }
}

static void add_choices(Builder *builder, const Catalog *catalog) {
    Map spent_kinds = {0};
    LIST_EACH (i, catalog->recipes) {
        const KindAmounts *any = &catalog->recipes.at[i]->any;
        LIST_EACH (j, *any) {
            if (!map_get(&spent_kinds, slice_of(any->at[j].kind))) {
                map_put(&spent_kinds, slice_of(any->at[j].kind), &any->at[j]);
            }
        }
    }
    LIST_EACH (i, catalog->items) {
        const Item *item = catalog->items.at[i];
        add_choice(builder, &spent_kinds, item, item->type);
        LIST_EACH (tag, item->slot_tags) {
            add_choice(builder, &spent_kinds, item, item->slot_tags.at[tag]);
        }
    }
    map_clear(&spent_kinds, NULL);
}

static void add_recipes(Builder *builder, const Catalog *catalog) {
    LIST_EACH (i, catalog->recipes) {
        const Recipe *recipe = catalog->recipes.at[i];
        Exchange exchange = {.kind = EXCHANGE_CRAFT, .key = recipe->key};
        add_terms(builder, &exchange.spent, &recipe->inputs);
        LIST_EACH (kind, recipe->any) {
            add_kind_term(builder, &exchange.spent, recipe->any.at[kind]);
        }
        add_terms(builder, &exchange.made, &recipe->outputs);
        LIST_ADD(builder->economy.exchanges, exchange);
    }
}

static void add_combine(Builder *builder, const Item *applied, const Item *to,
                        const Combine *combine) {
    Exchange exchange = {.kind = EXCHANGE_COMBINE, .key = applied->key, .to_key = to->key};
    bool spends_applied = !combine->keeps_applied;
    if (spends_applied && applied != to) {
        add_term(builder, &exchange.spent, applied, 1);
    }
    add_term(builder, &exchange.spent, to, spends_applied && applied == to ? 2 : 1);
    add_terms(builder, &exchange.made, &combine->makes);
    LIST_ADD(builder->economy.exchanges, exchange);
}

static void add_combines(Builder *builder, const Catalog *catalog) {
    MAP_EACH (entry, catalog->combines) {
        const Combine *combine = map_value(entry);
        const Item *pair[2];
        memcpy(pair, map_key(entry).data, sizeof pair);
        if (combine->makes.count) {
            add_combine(builder, pair[0], pair[1], combine);
        }
    }
}

Economy economy_of(const Catalog *catalog) {
    Builder builder = {0};
    add_offers(&builder, catalog, EXCHANGE_BUY);
    add_spoiling(&builder, catalog);
    add_choices(&builder, catalog);
    add_recipes(&builder, catalog);
    add_combines(&builder, catalog);
    add_offers(&builder, catalog, EXCHANGE_SELL);
    map_clear(&builder.positions, free);
    return builder.economy;
}

void economy_free(Economy *economy) {
    LIST_EACH (i, economy->exchanges) {
        free(economy->exchanges.at[i].spent.at);
        free(economy->exchanges.at[i].made.at);
    }
    free(economy->exchanges.at);
    free(economy->items.at);
}

size_t *economy_count_prices(const Economy *economy) {
    size_t *prices = alloc_zeroed(economy->items.count, sizeof *prices);
    LIST_EACH (i, economy->exchanges) {
        const Exchange *exchange = &economy->exchanges.at[i];
        if (exchange->kind == EXCHANGE_BUY || exchange->kind == EXCHANGE_SELL) {
            const Terms *price =
                exchange->kind == EXCHANGE_BUY ? &exchange->spent : &exchange->made;
            LIST_EACH (term, *price) {
                prices[price->at[term].item]++;
            }
        }
    }
    return prices;
}
