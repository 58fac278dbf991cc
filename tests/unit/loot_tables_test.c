// Loot tables without a world: their faults, their odds, and whether rolls fit those.
#include "catalog/catalog_parse.h"
#include "cmocka_all.h"
#include "loot/odds.h"
#include "loot/rolling.h"

#include <string.h>

#define ITEMS                                                                                      \
    "'items': [{'key': 'pelt', 'max_stack': 20}, {'key': 'bone', 'max_stack': 2147483647},"        \
    "{'key': 'gem'}, {'key': 'sword', 'max_tags': {'wear': 100}, 'breaks_at_zero': ['wear']}]"

// The text has ' for ".
static Catalog *parse(const char *text, Faults *faults) {
    char *json = alloc_text(text);
    for (char *quote = json; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    Catalog *catalog = catalog_parse(&(CatalogFile){"c.json", slice_of(json)}, 1, faults);
    free(json);
    return catalog;
}

static Catalog *parse_tables(const char *tables, Faults *faults) {
    char *text = alloc_printf("{" ITEMS ", 'loot_tables': [%s]}", tables);
    Catalog *catalog = parse(text, faults);
    free(text);
    return catalog;
}

static void expect_fault(Catalog *catalog, Faults *faults, const char *fault) {
    if (catalog || faults->errors != 1 || !strstr(buffer_text(&faults->lines), fault)) {
        fail_msg("expected only: %s\nfound: %s", fault, buffer_text(&faults->lines));
    }
    buffer_free(&faults->lines);
}

static void bad_tables_are_refused_with_place_and_cause(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"{'key': 'a', 'entries': [{'table': 'a'}]}", "cycle: a -> a"},
        {"{'key': 'top', 'entries': [{'table': 'a'}]}, {'key': 'a', 'entries': [{'table': 'b'}]},"
         "{'key': 'b', 'entries': [{}, {'table': 'a', 'always': true, 'count': 0}]}",
         "c.json: loot_tables[1] \"a\": loot tables form a cycle: a -> b -> a"},
        {"{'key': 'rare', 'entries': [{}, {'table': 'rares'}]}",
         "\"rare\" entries[1]: \"table\" names the unknown loot table \"rares\"; did you mean"},
        {"{'key': 'a', 'entries': [{'item': 'pelts'}]}", "unknown item \"pelts\""},
        {"{'key': 'a', 'entries': [{}]}, {'key': 'a', 'entries': [{'table': 'a'}]}", "used twice"},
        {"{'entries': [{'table': 'a'}]}", "\"key\" is missing"},
        {"{'key': 'a'}", "must list at least one"},
        {"{'key': 'a', 'rolls': [2, 1], 'entries': [{}]}", "\"rolls\" must be a whole number"},
        {"{'key': 'a', 'entries': [{'item': 'gem', 'count': [1, 2, 3]}]}", "\"count\" must be"},
        {"{'key': 'a', 'entries': [{'weight': 0}]}", "\"weight\" must be"},
        {"{'key': 'a', 'entries': [{'count': 2}]}", "only a \"weight\""},
        {"{'key': 'a', 'entries': [{'item': 'gem', 'always': true, 'weight': 2}]}", "never picked"},
        {"{'key': 'a', 'rolls': 2, 'entries': [{'item': 'gem', 'always': true}]}", "nothing to"},
        {"{'key': 'b', 'entries': [{}]}, {'key': 'a', 'entries': [{'item': 'gem', 'table': 'b'}]}",
         "not both"},
        {"{'key': 'a', 'entries': [{'tags': {'wear': 1}}]}", "needs an \"item\""},
        {"{'key': 'a', 'entries': [{'item': 'sword', 'tags': {'wear': [1, 101]}}]}", "max_tags"},
        {"{'key': 'a', 'entries': [{'item': 'sword', 'tags': {'wear': [0, 1]}}]}", "breaks"},
        {"{'key': 'a', 'entries': [{'item': 'sword', 'tags': {'a b': 1}}]}", "a tag's name"},
        {"{'key': 'a', 'rolls': 10000, 'entries': [{}]}", "10001 steps"},
        {"{'key': 'a', 'entries': [{'item': 'gem', 'count': [0, 2049]}]}", "2049 stacks"},
        {"{'key': 'a', 'rolls': 2, 'entries': [{'item': 'bone', 'count': 2000000000}]}", "units"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Faults faults = {0};
        expect_fault(parse_tables(CASES[i][0], &faults), &faults, CASES[i][1]);
    }
    static const char *const USERS[][2] = {
        {"'items': [{'key': 'box', 'loot': 'zzz'}]",
         "items[0] \"box\": \"loot\" names the unknown"},
        {"'items': [{'key': 'box', 'loot': 'a', 'kept_on_use': true}]", "spent by its use"},
        {ITEMS ", 'recipes': [{'key': 'r', 'inputs': {'gem': 1}, 'loot': 'zzz'}]", "recipes[0]"},
    };
    for (size_t i = 0; i < COUNT_OF(USERS); i++) {
        Faults faults = {0};
        char *text =
            alloc_printf("{%s, 'loot_tables': [{'key': 'a', 'entries': [{}]}]}", USERS[i][0]);
        expect_fault(parse(text, &faults), &faults, USERS[i][1]);
        free(text);
    }
}

// Each table gives the next once in a million times, and the last gives a gem as seldom.
static Catalog *parse_chain(int length, Faults *faults) {
    Buffer tables = {0};
    for (int i = 1; i < length; i++) {
        buffer_printf(&tables, "{'key': 't%d', 'entries': [{'table': 't%d'}, {'weight': 999999}]},",
                      i, i + 1);
    }
    buffer_printf(&tables, "{'key': 't%d', 'entries': [{'item': 'gem'}, {'weight': 999999}]}",
                  length);
    Catalog *catalog = parse_tables(buffer_text(&tables), faults);
    buffer_free(&tables);
    return catalog;
}

static void expect_printed(const Catalog *catalog, const char *table, const char *lines) {
    OddsBook book = {0};
    Buffer printed = {0};
    odds_print(&printed, &book, catalog_loot_table(catalog, slice_of(table)));
    assert_string_equal(buffer_text(&printed), lines);
    buffer_free(&printed);
    odds_book_free(&book);
}

static void nesting_is_limited_and_tiny_odds_survive_it(void **state) {
    (void)state;
    Faults faults = {0};
    Catalog *catalog = parse_chain(LOOT_DEPTH_MAX, &faults);
    expect_printed(catalog, "t1", "loot table t1:\n  gem: 1e-46%, mean 1e-48\n");
    catalog_destroy(catalog);
    expect_fault(parse_chain(1000, &faults), &faults, "9 tables within each other");
}

#define WOLF                                                                                       \
    "{'key': 'wolf', 'rolls': [1, 2], 'entries': [{'item': 'bone', 'always': true, 'count': "      \
    "[0, 3]}, {'item': 'pelt', 'weight': %d, 'count': [1, 2]}, {'table': 'rare', 'count': [0, 2]," \
    " 'weight': 100}, {'weight': 400}]}, {'key': 'rare', 'entries': [{'item': 'sword', 'tags': "   \
    "{'wear': [1, 5]}}, {'item': 'gem', 'weight': 2}, {'weight': 7}]}"

enum { PELT_WEIGHT = 300 };

static Catalog *parse_wolf(int pelt_weight) {
    char *tables = alloc_printf(WOLF, pelt_weight);
    Catalog *catalog = parse_tables(tables, &(Faults){0});
    free(tables);
    assert_non_null(catalog);
    return catalog;
}

// Worked out apart from the code, in fractions.
static void odds_are_exact(void **state) {
    (void)state;
    Catalog *catalog = parse_wolf(PELT_WEIGHT);
    expect_printed(catalog, "wolf",
                   "loot table wolf:\n"
                   "  pelt: 49.2188%, mean 0.84375\n"
                   "  sword: 1.8052%, mean 0.01875\n"
                   "  gem: 3.47278%, mean 0.0375\n"
                   "  bone: 75%, mean 1.5\n");
    catalog_destroy(catalog);
}

enum { KINDS = 4, WEARS = 5 };

// Of one item, over all rolls.
typedef struct {
    double rolls_with_any;
    double units;
    double squares; // of each roll's units
} Seen;

typedef struct {
    double rolls;
    Seen items[KINDS]; // by id, from 1
    double wears[WEARS];
} Sample;

static Sample take_sample(int pelt_weight, int rolls) {
    Catalog *catalog = parse_wolf(pelt_weight);
    const LootTable *wolf = catalog_loot_table(catalog, slice_of("wolf"));
    Mac *seed = mac_create(slice_of("a fixed seed"));
    Draws draws = draws_named(seed, slice_of("a name"));
    Sample sample = {rolls};
    for (int i = 0; i < rolls; i++) {
        Drops drops = {0};
        double units[KINDS] = {0};
        roll_table(wolf, &draws, &drops);
        REQUIRE((double)drops.steps <= wolf->worst.steps);
        MAP_EACH (entry, drops.lots) {
            Stack lot = *(const Stack *)map_value(entry);
            units[lot.item->id - 1] += (double)lot.count;
            if (stack_tags(lot).count) {
                sample.wears[tags_get(stack_tags(lot), slice_of("wear")) - 1] += (double)lot.count;
            }
        }
        for (size_t kind = 0; kind < KINDS; kind++) {
            sample.items[kind].rolls_with_any += units[kind] > 0;
            sample.items[kind].units += units[kind];
            sample.items[kind].squares += units[kind] * units[kind];
        }
        drops_free(&drops);
    }
    mac_destroy(seed);
    catalog_destroy(catalog);
    return sample;
}

static double term(double seen, double expected, double variance) {
    return (seen - expected) * (seen - expected) / variance;
}

// Items exclude each other, so each has tests of its own, with 1 degree of freedom. The wear's has
// 4. Chance passes each bound once in 10,000 times.
static bool fits_printed_odds(const Sample *sample) {
    const double bound_of_1 = 15.14;
    const double bound_of_4 = 23.51;
    Catalog *catalog = parse_wolf(PELT_WEIGHT);
    OddsBook book = {0};
    const Map *all = odds_of_table(&book, catalog_loot_table(catalog, slice_of("wolf")));
    assert_int_equal(map_count(all), KINDS);
    bool fits = true;
    MAP_EACH (entry, *all) {
        const Odds *odds = map_value(entry);
        Seen seen = sample->items[odds->item->id - 1];
        double with_any = sample->rolls * odds->chance;
        double spread = seen.squares - seen.units * seen.units / sample->rolls;
        fits &= term(seen.rolls_with_any, with_any, with_any * (1 - odds->chance)) < bound_of_1;
        fits &= term(seen.units, sample->rolls * odds->mean, spread) < bound_of_1;
    }
    double of_each_wear =
        sample->items[catalog_item(catalog, slice_of("sword"))->id - 1].units / WEARS;
    double chi_square = 0;
    for (size_t i = 0; i < WEARS; i++) {
        chi_square += term(sample->wears[i], of_each_wear, of_each_wear);
    }
    odds_book_free(&book);
    catalog_destroy(catalog);
    return fits && chi_square < bound_of_4;
}

static void a_million_rolls_fit_the_odds(void **state) {
    (void)state;
    Sample fair = take_sample(PELT_WEIGHT, 1000000);
    assert_true(fits_printed_odds(&fair));
}

static void skewed_rolls_do_not_fit(void **state) {
    (void)state;
    Sample skewed = take_sample(PELT_WEIGHT + PELT_WEIGHT / 20, 100000);
    assert_false(fits_printed_odds(&skewed));
}

// A plain remainder would give the lowest third of this range half of all draws.
static void wide_ranges_are_even(void **state) {
    (void)state;
    const int64_t third = INT64_C(1) << 30;
    Mac *seed = mac_create(slice_of("a fixed seed"));
    Draws draws = draws_named(seed, slice_of("a name"));
    int low = 0;
    for (int i = 0; i < 3000; i++) {
        low += draw_from(&draws, (Range){0, 3 * third - 1}) < third;
    }
    assert_in_range(low, 900, 1100);
    mac_destroy(seed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_tables_are_refused_with_place_and_cause),
        cmocka_unit_test(nesting_is_limited_and_tiny_odds_survive_it),
        cmocka_unit_test(odds_are_exact),
        cmocka_unit_test(a_million_rolls_fit_the_odds),
        cmocka_unit_test(skewed_rolls_do_not_fit),
        cmocka_unit_test(wide_ranges_are_even),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
