// The text of each warning about a catalog, and the catalogs that must get none.
#include "catalog/catalog_parse.h"
#include "cmocka_all.h"
#include "warnings/loop_search.h"
#include "warnings/warnings.h"

// So that the JSON and the warnings here can be read, both have ' for ".
static void replace_all(char *text, char from, char to) {
    for (char *found = text; (found = strchr(found, from));) {
        *found = to;
    }
}

static Catalog *parse(const char *text, Faults *faults) {
    char *json = alloc_text(text);
    replace_all(json, '\'', '"');
    Catalog *catalog = catalog_parse(&(CatalogFile){"c.json", slice_of(json)}, 1, faults);
    free(json);
    if (catalog == NULL) {
        fail_msg("%s", buffer_text(&faults->lines));
    }
    warn_of_absent_tags(catalog, faults);
    warn_of_loops(catalog, faults);
    replace_all(buffer_text(&faults->lines), '"', '\'');
    return catalog;
}

static void expect_warnings(const char *text, const char *expected) {
    Faults faults = {0};
    catalog_destroy(parse(text, &faults));
    assert_string_equal(buffer_text(&faults.lines), expected);
    buffer_free(&faults.lines);
}

#define ITEMS                                                                                      \
    "{'key':'gold'},{'key':'silver'},{'key':'gem'},{'key':'ore'},{'key':'coal'},{'key':'ingot'},"  \
    "{'key':'nugget'},{'key':'sword'},{'key':'hammer'},{'key':'crate'}"
#define CATALOG(rest) "{'items':[" ITEMS "]," rest "}"
#define OFFER(item, price) "{'item':'" item "','price':{" price "}}"
#define SHOP(key, sells, buys) "{'key':'" key "','sells':[" sells "],'buys':[" buys "]}"
#define SMITH(sells, buys) "'shops':[" SHOP("smith", sells, buys) "]"
#define RECIPE(key, inputs, outputs)                                                               \
    "{'key':'" key "','inputs':{" inputs "},'outputs':{" outputs "}}"
#define NUGGETS(back)                                                                              \
    "'recipes':[{'key':'press','inputs':{'nugget':9},'outputs':{'ingot':1}},"                      \
    "{'key':'split','inputs':{'ingot':1},'outputs':{'nugget':" back "}}]"

static void a_shop_that_buys_for_more_than_one_sells(void **state) {
    (void)state;
    expect_warnings(CATALOG(SMITH(OFFER("sword", "'gold':30"), OFFER("sword", "'gold':31"))),
                    "warning: a loop gains 1 'gold': buy 1 'sword' at 'smith' for 30 'gold'; "
                    "sell 1 'sword' at 'smith' for 31 'gold'\n");
    expect_warnings(CATALOG(SMITH(OFFER("sword", "'gold':30"), OFFER("sword", "'gold':30"))), "");
    expect_warnings(CATALOG(SMITH(OFFER("ore", "'gold':1"), OFFER("sword", "'gold':99"))), "");
}

static void prices_in_several_items(void **state) {
    (void)state;
#define SWORD_FOR(price) CATALOG(SMITH(OFFER("sword", "'gold':30,'gem':2"), OFFER("sword", price)))
    expect_warnings(SWORD_FOR("'gem':3,'gold':30,'ore':1"),
                    "warning: a loop gains 1 'gem' and 1 'ore': buy 1 'sword' at 'smith' for 30 "
                    "'gold' and 2 'gem'; sell 1 'sword' at 'smith' for 3 'gem', 30 'gold' and 1 "
                    "'ore'\n");
    expect_warnings(SWORD_FOR("'gold':1000,'gem':1"), "");
    expect_warnings(SWORD_FOR("'silver':1000"), "");
}

static void a_chain_of_recipes_with_fractions_and_a_tool(void **state) {
    (void)state;
#define FORGE(price)                                                                               \
    CATALOG("'recipes':[{'key':'forge','inputs':{'ingot':2},'outputs':{'sword':1},"                \
            "'tools':{'hammer':1}},"                                                               \
            "{'key':'smelt','inputs':{'ore':2,'coal':1},'outputs':{'ingot':3}}],"                  \
            "'shops':[{'key':'mine','sells':[{'item':'ore','price':{'gold':2}},"                   \
            "{'item':'coal','price':{'gold':1}}]},"                                                \
            "{'key':'smith','buys':[{'item':'sword','price':{'gold':" price "}}]}]")
    expect_warnings(FORGE("4"),
                    "warning: a loop gains 2 'gold': buy 4 'ore' at 'mine' for 8 'gold'; buy 2 "
                    "'coal' at 'mine' for 2 'gold'; craft 'smelt' 2 times, turning 4 'ore' and 2 "
                    "'coal' into 6 'ingot'; craft 'forge' 3 times, turning 6 'ingot' into 3 "
                    "'sword'; sell 3 'sword' at 'smith' for 12 'gold'\n");
    expect_warnings(FORGE("3"), "");
}

static void a_combine_whose_outputs_are_each_sold(void **state) {
    (void)state;
#define CRATE(keeps)                                                                               \
    CATALOG("'combines':[{'apply':'hammer','to':'crate','makes':{'ore':2,'gem':1},'keeps':" keeps  \
            "}]," SMITH(OFFER("crate", "'gold':10") "," OFFER("hammer", "'gold':2"),               \
                        OFFER("ore", "'gold':3") "," OFFER("gem", "'gold':5")))
    expect_warnings(CRATE("true"),
                    "warning: a loop gains 1 'gold': buy 1 'crate' at 'smith' for 10 'gold'; apply "
                    "'hammer' to 'crate', turning 1 'crate' into 2 'ore' and 1 'gem'; sell 2 'ore' "
                    "at 'smith' for 6 'gold'; sell 1 'gem' at 'smith' for 5 'gold'\n");
    expect_warnings(CRATE("false"), "");
}

static void a_loop_across_currencies(void **state) {
    (void)state;
#define GEM_FOR(price)                                                                             \
    CATALOG(SMITH(OFFER("gem", "'gold':2") "," OFFER("gold", "'silver':10"), OFFER("gem", price)))
    expect_warnings(GEM_FOR("'silver':30"),
                    "warning: a loop gains 1 'gold': buy 1 'gem' at 'smith' for 2 'gold'; sell 1 "
                    "'gem' at 'smith' for 30 'silver'; buy 3 'gold' at 'smith' for 30 'silver'\n");
    expect_warnings(GEM_FOR("'silver':20"), "");
}

static void currencies_that_recipes_convert(void **state) {
    (void)state;
#define BOUGHT_FOR(price)                                                                          \
    CATALOG(NUGGETS("9") "," SMITH(OFFER("sword", price), OFFER("sword", "'ingot':1")))
    expect_warnings(BOUGHT_FOR("'nugget':8"),
                    "warning: a loop gains 1 'nugget': buy 1 'sword' at 'smith' for 8 'nugget'; "
                    "sell 1 'sword' at 'smith' for 1 'ingot'; craft 'split', turning 1 'ingot' "
                    "into 9 'nugget'\n");
    expect_warnings(BOUGHT_FOR("'nugget':9"), "");
    expect_warnings(CATALOG(NUGGETS("10")),
                    "warning: a loop gains 1 'nugget': craft 'press', turning 9 'nugget' into 1 "
                    "'ingot'; craft 'split', turning 1 'ingot' into 10 'nugget'\n");
}

static void only_certain_outputs_count_however_long_they_take(void **state) {
    (void)state;
#define SIFT(fields)                                                                               \
    "{'items':[{'key':'sand','type':'soil'},{'key':'gem'}],'loot_tables':[{'key':'t','entries':"   \
    "[{'item':'sand','count':3},{'weight':9}]}],'recipes':[{'key':'sift','any':{'soil':2}," fields \
    "}]}"
    expect_warnings(SIFT("'loot':'t'"), "");
    expect_warnings(SIFT("'loot':'t','outputs':{'sand':2}"), "");
    expect_warnings(SIFT("'seconds':9,'outputs':{'sand':1,'gem':1}"), "");
    const char *loop =
        "warning: a loop gains 1 'sand': craft 'sift', turning 2 'sand' into 3 'sand'\n";
    expect_warnings(SIFT("'loot':'t','outputs':{'sand':3}"), loop);
    expect_warnings(SIFT("'seconds':9,'outputs':{'sand':3}"), loop);
}

static void waiting_for_food_to_spoil_is_a_step(void **state) {
    (void)state;
#define DAIRY(rest)                                                                                \
    "{'items':[{'key':'gold'},{'key':'milk','spoils_after':9,'spoils_into':'curd'},"               \
    "{'key':'curd','spoils_after':9,'spoils_into':'cheese'},"                                      \
    "{'key':'cheese','type':'food','spoils_after':9}]," rest "}"
    expect_warnings(DAIRY(SMITH(OFFER("milk", "'gold':2"), OFFER("cheese", "'gold':3"))),
                    "warning: a loop gains 1 'gold': buy 1 'milk' at 'smith' for 2 'gold'; "
                    "let 1 'milk' spoil into 1 'curd'; let 1 'curd' spoil into 1 'cheese'; "
                    "sell 1 'cheese' at 'smith' for 3 'gold'\n");
    expect_warnings(DAIRY(SMITH(OFFER("milk", "'gold':2"), OFFER("cheese", "'gold':2"))), "");
    expect_warnings(DAIRY(SMITH(OFFER("cheese", "'gold':2"), OFFER("milk", "'gold':3"))), "");
    expect_warnings(DAIRY("'recipes':[{'key':'melt','any':{'food':2},'outputs':{'curd':3}}]"),
                    "warning: a loop gains 1 'curd': let 2 'curd' spoil into 2 'cheese'; "
                    "craft 'melt', turning 2 'cheese' into 3 'curd'\n");
}

static void a_limited_loop_says_so_and_hides_no_endless_one(void **state) {
    (void)state;
#define FAIR "{'key':'fair','sells':[{'item':'gem','price':{'gold':1},'stock':5}]}"
#define WITH_FAIR(price)                                                                           \
    CATALOG("'shops':[" FAIR "," SHOP("smith", OFFER("gem", price), OFFER("gem", "'gold':4")) "]")
    expect_warnings(WITH_FAIR("'gold':4"),
                    "warning: a loop, limited by stock, gains 3 'gold': buy 1 'gem' at 'fair' for "
                    "1 'gold' (stock 5); sell 1 'gem' at 'smith' for 4 'gold'\n");
    expect_warnings(WITH_FAIR("'gold':3"),
                    "warning: a loop gains 1 'gold': buy 1 'gem' at 'smith' for 3 'gold'; sell 1 "
                    "'gem' at 'smith' for 4 'gold'\n");
}

static void a_stock_that_comes_back_is_no_limit(void **state) {
    (void)state;
#define WITH_STOCK(stock)                                                                          \
    CATALOG("'shops':[{'key':'fair','restock_seconds':60,'sells':[{'item':'gem','stock':" stock    \
            ","                                                                                    \
            "'price':{'gold':1}}],'buys':[{'item':'gem','price':{'gold':4}}]}]")
    expect_warnings(WITH_STOCK("5"),
                    "warning: a loop gains 3 'gold': buy 1 'gem' at 'fair' for 1 'gold' (5 every "
                    "60 s); sell 1 'gem' at 'fair' for 4 'gold'\n");
    expect_warnings(WITH_STOCK("0"),
                    "warning: a loop, limited by stock, gains 3 'gold': buy 1 'gem' at 'fair' for "
                    "1 'gold' (stock 0); sell 1 'gem' at 'fair' for 4 'gold'\n");
}

static void the_largest_counts_do_not_overflow(void **state) {
    (void)state;
    expect_warnings(
        CATALOG(SMITH(OFFER("gem", "'gold':2147483646"), OFFER("gem", "'gold':2147483647"))),
        "warning: a loop gains 1 'gold': buy 1 'gem' at 'smith' for 2147483646 'gold'; sell 1 "
        "'gem' at 'smith' for 2147483647 'gold'\n");
    // This loses all but a 2^93rd, which would wrap around to a gain.
    expect_warnings(
        CATALOG("'recipes':[{'key':'a','inputs':{'ore':2147483647},'outputs':{'gem':1}},"
                "{'key':'b','inputs':{'gem':2147483629},'outputs':{'coal':1}},"
                "{'key':'c','inputs':{'coal':2147483587},'outputs':{'ore':1}}]"),
        "");
}

// Starts a catalog that has the usual items, and "i0" to "iN" as well.
static Buffer open_catalog(int last) {
    Buffer text = {0};
    buffer_printf(&text, "{'items':[" ITEMS);
    for (int i = 0; i <= last; i++) {
        buffer_printf(&text, ",{'key':'i%d'}", i);
    }
    buffer_printf(&text, "],");
    return text;
}

static void expect_ending(Buffer *text, size_t warnings, const char *ending) {
    Faults faults = {0};
    catalog_destroy(parse(buffer_text(text), &faults));
    assert_int_equal(faults.warnings, warnings);
    assert_true(faults.lines.size >= strlen(ending));
    assert_string_equal(buffer_text(&faults.lines) + faults.lines.size - strlen(ending), ending);
    buffer_free(&faults.lines);
    buffer_free(text);
}

static void a_long_loop_is_found_and_its_text_is_cut(void **state) {
    (void)state;
    Buffer text = open_catalog(5000);
    buffer_printf(&text, "'recipes':[");
    for (int i = 5000; i > 0; i--) {
        buffer_printf(&text, RECIPE("r%d", "'i%d':1", "'i%d':1") "%s", i, i - 1, i,
                      i > 1 ? "," : "");
    }
    buffer_printf(&text, "]," SMITH(OFFER("i0", "'gold':1"), OFFER("i5000", "'gold':2")) "}");
    expect_ending(&text, 1, "; craft 'r49', turning 1 'i48' into 1 'i49'; and 4952 more\n");
}

static void a_long_list_of_loops_is_cut(void **state) {
    (void)state;
    Buffer text = open_catalog(99);
    buffer_printf(&text, "'shops':[");
    for (int i = 0; i <= 99; i++) {
        buffer_printf(&text, "%s" SHOP("s%d", OFFER("i%d", "'gold':1"), OFFER("i%d", "'gold':2")),
                      i ? "," : "", i, i, i);
    }
    buffer_printf(&text, "]}");
    expect_ending(&text, 21, "warning: there are more loops; only 20 are listed\n");
}

// Each of 100 items costs 10 gold, and each of 2,000 recipes turns 5 of them into 4. A sword takes
// 30 gold of them, and is scrapped for a gem and an ore, which sells for 9.
static Buffer tangled_catalog(int gem_price) {
    Buffer text = open_catalog(99);
    buffer_printf(&text, "'recipes':[");
    for (int i = 0; i < 2000; i++) {
        int first = i % 100;
        int stride = 1 + i / 100;
        buffer_printf(&text, RECIPE("r%d", "'i%d':2,'i%d':3", "'i%d':1,'i%d':3") ",", i, first,
                      (first + stride) % 100, (first + 2 * stride) % 100,
                      (first + 3 * stride) % 100);
    }
    buffer_printf(&text, RECIPE("forge", "'i1':1,'i2':1,'i3':1", "'sword':1") ",");
    buffer_printf(&text, RECIPE("scrap", "'sword':1", "'gem':1,'ore':1") "],'shops':[");
    for (int i = 0; i <= 99; i++) {
        buffer_printf(&text, SHOP("s%d", OFFER("i%d", "'gold':10"), "") ",", i, i);
    }
    buffer_printf(&text, SHOP("smith", "", OFFER("gem", "'gold':%d") "," OFFER("ore", "'gold':9")),
                  gem_price);
    buffer_printf(&text, "]}");
    return text;
}

static void a_loop_is_found_where_elimination_gives_up(void **state) {
    (void)state;
    Buffer text = tangled_catalog(22);
    Faults faults = {0};
    Catalog *catalog = parse(buffer_text(&text), &faults);
    Economy economy = economy_of(catalog);
    LoopSearch search = loop_search_of(&economy);
    assert_false(find_loops_by_elimination(&search));
    assert_int_equal(search.loops.count, 0);
    loop_search_free(&search);
    economy_free(&economy);
    catalog_destroy(catalog);
    buffer_free(&faults.lines);
    expect_ending(&text, 1,
                  "craft 'scrap', turning 1 'sword' into 1 'gem' and 1 'ore'; sell 1 'gem' at "
                  "'smith' for 22 'gold'; sell 1 'ore' at 'smith' for 9 'gold'\n");
    text = tangled_catalog(21);
    expect_ending(&text, 0, "");
}

#define BOW(fields, rest) "{'items':[{'key':'oil'},{'key':'bow'," fields "}]" rest "}"
#define RAISES(apply, to, tag)                                                                     \
    ",'combines':[{'apply':'" apply "','to':'" to "','raises':'" tag "','up_to':9}]"
#define LACKS(tag, ending)                                                                         \
    "warning: 'bow' has '" tag "' in 'breaks_at_zero', but does not start with that tag" ending    \
    " If the game sets it, give it a starting value in 'tags', or ignore this warning\n"

static void a_tag_that_breaks_an_item_must_be_given_to_it(void **state) {
    (void)state;
    expect_warnings(BOW("'tags':{'fire':1,'wear':9},'breaks_at_zero':['wear']", ""), "");
    expect_warnings(BOW("'tags':{'fire':1,'wear':9},'breaks_at_zero':['waer']", ""),
                    LACKS("waer", "; did you mean 'wear'?"));
    expect_warnings(BOW("'tags':{'charges':9},'breaks_at_zero':['wear']", ""), LACKS("wear", "."));
    expect_warnings(BOW("'tags':{'wear':9},'breaks_at_zero':['wear','tear']", ""),
                    LACKS("tear", "."));
    expect_warnings(BOW("'breaks_at_zero':['wear']", ""), LACKS("wear", "."));
}

static void a_combine_may_give_the_tag(void **state) {
    (void)state;
    expect_warnings(BOW("'breaks_at_zero':['shine']", RAISES("oil", "bow", "shine")), "");
    expect_warnings(BOW("'breaks_at_zero':['shin']", RAISES("oil", "bow", "shine")),
                    LACKS("shin", "; did you mean 'shine'?"));
    expect_warnings(BOW("'breaks_at_zero':['shine']", RAISES("bow", "oil", "shine")),
                    LACKS("shine", "."));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shop_that_buys_for_more_than_one_sells),
        cmocka_unit_test(prices_in_several_items),
        cmocka_unit_test(a_chain_of_recipes_with_fractions_and_a_tool),
        cmocka_unit_test(a_combine_whose_outputs_are_each_sold),
        cmocka_unit_test(a_loop_across_currencies),
        cmocka_unit_test(currencies_that_recipes_convert),
        cmocka_unit_test(only_certain_outputs_count_however_long_they_take),
        cmocka_unit_test(waiting_for_food_to_spoil_is_a_step),
        cmocka_unit_test(a_limited_loop_says_so_and_hides_no_endless_one),
        cmocka_unit_test(a_stock_that_comes_back_is_no_limit),
        cmocka_unit_test(the_largest_counts_do_not_overflow),
        cmocka_unit_test(a_long_loop_is_found_and_its_text_is_cut),
        cmocka_unit_test(a_long_list_of_loops_is_cut),
        cmocka_unit_test(a_loop_is_found_where_elimination_gives_up),
        cmocka_unit_test(a_tag_that_breaks_an_item_must_be_given_to_it),
        cmocka_unit_test(a_combine_may_give_the_tag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
