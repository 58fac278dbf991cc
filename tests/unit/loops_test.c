// Compares the searches for loops with one that tries every number of times for every exchange, on
// small random catalogs, and replays each warning from its text.
#include "catalog/catalog_parse.h"
#include "cmocka_all.h"
#include "random.h"
#include "warnings/loop_search.h"
#include "warnings/warnings.h"

enum { ITEMS = 4, DEALS = 6, TIMES_MAX = 5, SEEDS = 3000 };

// An exchange as this test sees it. Deal N is the recipe or the shop "dN".
typedef struct {
    int64_t spent[ITEMS];
    int64_t made[ITEMS];
    size_t item;    // that is bought or sold, or that a combine is applied to
    size_t applied; // by a combine
    ExchangeKind kind;
    bool keeps;
    bool has_stock;
} Deal;

// Gives counts to one or two items, none of them `barred`.
static void draw_counts(uint64_t *random, int64_t counts[ITEMS], size_t barred, uint64_t most) {
    for (int draws = random_below(random, 3) ? 1 : 2; draws > 0;) {
        size_t item = random_below(random, ITEMS);
        if (item != barred) {
            counts[item] = 1 + random_below(random, most);
            draws--;
        }
    }
}

static Deal draw_any_deal(uint64_t *random, size_t index) {
    Deal deal = {.kind = random_below(random, 4), .item = random_below(random, ITEMS)};
    if (deal.kind == EXCHANGE_BUY || deal.kind == EXCHANGE_SELL) {
        bool buys = deal.kind == EXCHANGE_BUY;
        draw_counts(random, buys ? deal.spent : deal.made, deal.item, buys ? 4 : 2);
        (buys ? deal.made : deal.spent)[deal.item] = 1;
        deal.has_stock = random_below(random, 3) == 0;
    } else if (deal.kind == EXCHANGE_COMBINE && index < ITEMS) {
        deal.applied = index; // so that no pair comes twice
        deal.keeps = random_below(random, 2);
        deal.spent[deal.item]++;
        deal.spent[deal.applied] += !deal.keeps;
        draw_counts(random, deal.made, deal.item, 2);
    } else {
        deal.kind = EXCHANGE_CRAFT;
        draw_counts(random, deal.spent, ITEMS, 4);
        draw_counts(random, deal.made, ITEMS, 2);
    }
    return deal;
}

// Every price is in item 0, and a recipe makes one item out of those before it.
static Deal draw_plain_deal(uint64_t *random) {
    static const ExchangeKind KINDS[] = {EXCHANGE_BUY, EXCHANGE_CRAFT, EXCHANGE_SELL};
    Deal deal = {.kind = KINDS[random_below(random, 3)],
                 .item = 1 + random_below(random, ITEMS - 1)};
    if (deal.kind == EXCHANGE_CRAFT) {
        deal.spent[random_below(random, deal.item)] = 1 + random_below(random, 3);
        deal.spent[random_below(random, deal.item)] = 1 + random_below(random, 3);
        deal.made[deal.item] = 1 + random_below(random, 3);
    } else {
        bool buys = deal.kind == EXCHANGE_BUY;
        (buys ? deal.spent : deal.made)[0] = 1 + random_below(random, 4);
        (buys ? deal.made : deal.spent)[deal.item] = 1;
    }
    return deal;
}

static void add_item_key(cJSON *object, const char *field, size_t item) {
    cJSON_AddStringToObject(object, field, (char[]){'i', (char)('0' + item), '\0'});
}

static void add_counts(cJSON *object, const char *field, const int64_t counts[ITEMS]) {
    cJSON *members = cJSON_AddObjectToObject(object, field);
    for (size_t item = 0; item < ITEMS; item++) {
        if (counts[item]) {
            cJSON_AddNumberToObject(members, (char[]){'i', (char)('0' + item), '\0'},
                                    (double)counts[item]);
        }
    }
}

static cJSON *add_entry(cJSON *object, const char *field) {
    cJSON *list = json_member(object, field);
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddItemToArray(list ? list : cJSON_AddArrayToObject(object, field), entry);
    return entry;
}

static void add_deal(cJSON *catalog, const Deal *deal, size_t index) {
    if (deal->kind == EXCHANGE_COMBINE) {
        cJSON *combine = add_entry(catalog, "combines");
        add_item_key(combine, "apply", deal->applied);
        add_item_key(combine, "to", deal->item);
        add_counts(combine, "makes", deal->made);
        cJSON_AddBoolToObject(combine, "keeps", deal->keeps);
        return;
    }
    cJSON *entry = add_entry(catalog, deal->kind == EXCHANGE_CRAFT ? "recipes" : "shops");
    cJSON_AddStringToObject(entry, "key", (char[]){'d', (char)('0' + index), '\0'});
    if (deal->kind == EXCHANGE_CRAFT) {
        add_counts(entry, "inputs", deal->spent);
        add_counts(entry, "outputs", deal->made);
        return;
    }
    cJSON *offer = add_entry(entry, deal->kind == EXCHANGE_BUY ? "sells" : "buys");
    add_item_key(offer, "item", deal->item);
    add_counts(offer, "price", deal->kind == EXCHANGE_BUY ? deal->spent : deal->made);
    if (deal->has_stock) {
        cJSON_AddNumberToObject(offer, "stock", 7);
    }
}

static Catalog *catalog_of(const Deal deals[DEALS], Faults *faults) {
    cJSON *json = cJSON_CreateObject();
    for (size_t item = 0; item < ITEMS; item++) {
        add_item_key(add_entry(json, "items"), "key", item);
    }
    for (size_t i = 0; i < DEALS; i++) {
        add_deal(json, &deals[i], i);
    }
    Buffer text = {0};
    json_print(&text, json);
    Catalog *catalog = catalog_parse(&(CatalogFile){"c.json", buffer_slice(&text)}, 1, faults);
    assert_non_null(catalog);
    warn_of_loops(catalog, faults);
    buffer_free(&text);
    cJSON_Delete(json);
    return catalog;
}

static void do_deal(int64_t gains[ITEMS], const Deal *deal, int64_t times) {
    for (size_t item = 0; item < ITEMS; item++) {
        gains[item] += times * (deal->made[item] - deal->spent[item]);
    }
}

static bool is_profit(const int64_t gains[ITEMS]) {
    bool has_gain = false;
    for (size_t item = 0; item < ITEMS; item++) {
        if (gains[item] < 0) {
            return false;
        }
        has_gain |= gains[item] > 0;
    }
    return has_gain;
}

// Whether `before` and some of the deals from `first` on make a profit.
static bool can_profit(const Deal deals[DEALS], size_t first, const int64_t before[ITEMS],
                       bool may_use_stock) {
    if (first == DEALS) {
        return is_profit(before);
    }
    int64_t gains[ITEMS];
    memcpy(gains, before, sizeof gains);
    int most = deals[first].has_stock && !may_use_stock ? 0 : TIMES_MAX;
    for (int times = 0; times <= most; times++) {
        if (can_profit(deals, first + 1, gains, may_use_stock)) {
            return true;
        }
        do_deal(gains, &deals[first], 1);
    }
    return false;
}

static size_t digit_after(const char *text, const char *lead) {
    const char *found = strstr(text, lead);
    assert_non_null(found);
    return (size_t)(found[strlen(lead)] - '0');
}

// Does the step that the text starts with, and returns whether it has a stock.
static bool replay_step(const Deal deals[DEALS], const char *step, int64_t gains[ITEMS]) {
    bool is_combine = slice_starts_with(slice_of(step), "apply");
    const Deal *deal = &deals[digit_after(step, is_combine ? "\"i" : "\"d")];
    size_t times_at = strlen("buy ");
    if (is_combine) {
        times_at = strlen("apply 'i0' to 'i1'");
    } else if (deal->kind == EXCHANGE_CRAFT) {
        times_at = strlen("craft 'd0'");
    }
    do_deal(gains, deal, step[times_at] == ',' ? 1 : strtoll(step + times_at, NULL, 10));
    return deal->has_stock;
}

static void replay_warning(const Deal deals[DEALS], char *line) {
    char *steps = strchr(line + strlen("warning:"), ':');
    REQUIRE(steps != NULL);
    int64_t gains[ITEMS] = {0};
    bool is_limited = false;
    for (const char *step = steps; step; step = strchr(step + 1, ';')) {
        is_limited |= replay_step(deals, step + 2, gains);
    }
    assert_true(is_profit(gains));
    *steps = '\0';
    assert_int_equal(strstr(line, "limited") != NULL, is_limited);
    for (const char *count = line; (count = strchr(count + 1, ' '));) {
        int64_t stated = strtoll(count, NULL, 10);
        gains[stated ? digit_after(count, "\"i") : 0] -= stated;
    }
    assert_memory_equal(gains, (int64_t[ITEMS]){0}, sizeof gains);
}

static void every_loop_is_warned_of_and_every_warning_is_true(void **state) {
    (void)state;
    size_t warned = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        uint64_t random = seed;
        Deal deals[DEALS];
        for (size_t i = 0; i < DEALS; i++) {
            deals[i] = draw_any_deal(&random, i);
        }
        Faults faults = {0};
        catalog_destroy(catalog_of(deals, &faults));
        char *lines = buffer_text(&faults.lines);
        bool has_endless = strstr(lines, "a loop gains") != NULL;
        if (!has_endless && can_profit(deals, 0, (int64_t[ITEMS]){0}, faults.warnings == 0)) {
            fail_msg("seed %d has a loop that is not in: %s", (int)seed, lines);
        }
        for (char *end = NULL; (end = strchr(lines, '\n')); lines = end + 1) {
            *end = '\0';
            replay_warning(deals, lines);
        }
        warned += faults.warnings > 0;
        buffer_free(&faults.lines);
    }
    assert_in_range(warned, SEEDS / 5, SEEDS * 4 / 5);
}

static void the_search_by_cost_finds_every_loop_in_one_currency(void **state) {
    (void)state;
    size_t found = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        uint64_t random = seed;
        Deal deals[DEALS];
        for (size_t i = 0; i < DEALS; i++) {
            deals[i] = draw_plain_deal(&random);
        }
        Faults faults = {0};
        Catalog *catalog = catalog_of(deals, &faults);
        Economy economy = economy_of(catalog);
        LoopSearch search = loop_search_of(&economy);
        find_loops_by_cost(&search);
        if ((search.loops.count > 0) != (faults.warnings > 0)) {
            fail_msg("the searches differ on seed %d", (int)seed);
        }
        if (search.loops.count == 0 && can_profit(deals, 0, (int64_t[ITEMS]){0}, true)) {
            fail_msg("seed %d has a loop", (int)seed);
        }
        found += search.loops.count > 0;
        loop_search_free(&search);
        economy_free(&economy);
        catalog_destroy(catalog);
        buffer_free(&faults.lines);
    }
    assert_in_range(found, SEEDS / 5, SEEDS * 4 / 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_loop_is_warned_of_and_every_warning_is_true),
        cmocka_unit_test(the_search_by_cost_finds_every_loop_in_one_currency),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
