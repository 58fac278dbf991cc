// It works with the chance of any, and never with the chance of none, since 1 minus a chance of one
// in a billion billion is just 1 to a double.
#include "loot/odds.h"

static double either(double a, double b) {
    return a + b * (1 - a);
}

// Of a number of independent tries.
typedef struct {
    double count;
    double chance;       // of any success in them
    double sum_of_fewer; // of that chance for each smaller number, from 0
} Tries;

static Tries followed_by(Tries a, Tries b) {
    return (Tries){a.count + b.count, either(a.chance, b.chance),
                   a.sum_of_fewer + b.count * a.chance + (1 - a.chance) * b.sum_of_fewer};
}

// By doubling, so a wide range costs no more than a narrow one.
static Tries tries_of(double chance, int64_t count) {
    Tries all = {0};
    for (Tries power = {1, chance, 0}; count; count /= 2) {
        if (count % 2) {
            all = followed_by(all, power);
        }
        power = followed_by(power, power);
    }
    return all;
}

// For something that is tried a number of times that is drawn from the range.
static Odds repeated(Odds once, Range times) {
    Tries further = tries_of(once.chance, times.most - times.least + 1);
    double chance =
        either(tries_of(once.chance, times.least).chance, further.sum_of_fewer / further.count);
    return (Odds){once.item, chance, once.mean * (double)(times.least + times.most) / 2};
}

static Odds *odds_in(Map *all, const Item *item) {
    Odds *odds = map_get(all, slice_of(item->key));
    if (odds == NULL) {
        odds = NEW(Odds);
        odds->item = item;
        map_put(all, slice_of(item->key), odds);
    }
    return odds;
}

// A `share` of 0 is for an entry that drops beside the others. One with a share excludes them.
static void add_odds(Map *all, Odds added, double share) {
    Odds *odds = odds_in(all, added.item);
    if (share > 0) {
        odds->chance += added.chance * share;
        odds->mean += added.mean * share;
    } else {
        odds->chance = either(odds->chance, added.chance);
        odds->mean += added.mean;
    }
}

static void add_entry(OddsBook *book, Map *all, const LootEntry *entry, double share) {
    if (entry->item) {
        add_odds(all, repeated((Odds){entry->item, 1, 1}, entry->count), share);
    } else if (entry->table) {
        const Map *inner = odds_of_table(book, entry->table);
        MAP_EACH (each, *inner) {
            add_odds(all, repeated(*(const Odds *)map_value(each), entry->count), share);
        }
    }
}

const Map *odds_of_table(OddsBook *book, const LootTable *table) {
    Map *all = map_get(&book->tables, slice_of(table->key));
    if (all) {
        return all;
    }
    all = NEW(Map);
    LIST_EACH (i, table->weighted) {
        double total = (double)table->weighted.at[table->weighted.count - 1].weight_up_to;
        add_entry(book, all, &table->weighted.at[i], (double)table->weighted.at[i].weight / total);
    }
    MAP_EACH (each, *all) {
        Odds *odds = map_value(each);
        *odds = repeated(*odds, table->rolls);
    }
    LIST_EACH (i, table->always) {
        add_entry(book, all, &table->always.at[i], 0);
    }
    map_put(&book->tables, slice_of(table->key), all);
    return all;
}

void odds_print(Buffer *out, OddsBook *book, const LootTable *table) {
    const Map *all = odds_of_table(book, table);
    buffer_printf(out, "loot table %s:%s\n", table->key, map_count(all) ? "" : " nothing");
    MAP_EACH (each, *all) {
        const Odds *odds = map_value(each);
        buffer_printf(out, "  %s: %.6g%%, mean %.6g\n", odds->item->key, 100 * odds->chance,
                      odds->mean);
    }
}

static void destroy_odds(void *all) {
    map_clear(all, free);
    free(all);
}

void odds_book_free(OddsBook *book) {
    map_clear(&book->tables, destroy_odds);
}
