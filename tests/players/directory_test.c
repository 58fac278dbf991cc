// Listing and searching all players.
#include "table.h"

#include <stdio.h>
#include <string.h>

enum { PAGE = 256, NAME_BYTES = 65 };

// Five of a character that folds to 33 bytes, which is more than the store's keys keep of a name.
#define LONG_FOLD "\uFDFA\uFDFA\uFDFA\uFDFA\uFDFA"

static CofferRequest make_player(Table *table, const char *name) {
    coffer_allow_similar_name(table->game.client);
    return coffer_add(table->game.client, coffer_player(name), "gold", 1);
}

static void make_numbered(Table *table, const char *start, int count) {
    CofferRequest last = 0;
    for (int i = 0; i < count; i++) {
        char name[NAME_BYTES];
        snprintf(name, sizeof name, "%s%03d", start, i);
        last = make_player(table, name);
    }
    value_of(&table->game, last);
}

static const CofferEvent *page_of(Table *table, const char *prefix, const char *after) {
    const CofferEvent *page =
        test_client_answer(&table->game, coffer_list_players(table->game.client, prefix, after));
    assert_int_equal(page->reason, COFFER_OK);
    return page;
}

static void expect_found(Table *table, const char *prefix, const char *after, const char *names) {
    const CofferEvent *page = page_of(table, prefix, after);
    Buffer found = {0};
    for (size_t i = 0; coffer_entry(page, i); i++) {
        buffer_printf(&found, "%s%s", i ? " " : "", coffer_entry(page, i)->name);
    }
    assert_string_equal(buffer_text(&found), names);
    assert_int_equal(page->value, 0);
    buffer_free(&found);
}

static void case_counts_for_neither_prefix_nor_order(void **state) {
    static const char *const NAMES[] = {"Bob",    "ann",  "ANNA",      "Ann",
                                        "Straße", "ΟΔΟΣ", "οδοστρωτήρ"};
    Table *table = *state;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        value_of(&table->game, make_player(table, NAMES[i]));
    }
    expect_found(table, NULL, NULL, "alice Ann ann ANNA Bob Straße ΟΔΟΣ οδοστρωτήρ");
    expect_found(table, "aN", NULL, "Ann ann ANNA");
    expect_found(table, "a", "Ann", "ann ANNA");
    expect_found(table, "b", "a", "Bob");
    expect_found(table, "a", "b", "");
    expect_found(table, "STRAS", NULL, "Straße");
    expect_found(table, "οδος", NULL, "ΟΔΟΣ οδοστρωτήρ");
    expect_found(table, "ΟΔΟΣ", NULL, "ΟΔΟΣ οδοστρωτήρ");

    const CofferEvent *page = page_of(table, "a", NULL);
    assert_int_equal(coffer_entry(page, 0)->value, 1);
    assert_int_equal(coffer_entry(page, 1)->value, 0);
    assert_int_equal(reason_of(&table->alice, coffer_list_players(table->alice.client, NULL, NULL)),
                     COFFER_NOT_ALLOWED);
}

static void a_name_is_found_wherever_it_is_cut(void **state) {
    static const char *const NAMES[] = {
        "e\u0301mile",        // the accent is a character of its own
        "Le\u0302\u0323",     // two marks, in the order that normalizing would change
        "\u1112\u1161\u11AB", // a syllable in three parts
        "\u200B\u00AD",       // which folds to nothing
        LONG_FOLD LONG_FOLD LONG_FOLD LONG_FOLD "full",
    };
    Table *table = *state;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        value_of(&table->game, make_player(table, NAMES[i]));
        for (size_t size = 1; size <= strlen(NAMES[i]); size++) {
            if ((NAMES[i][size] & 0xC0) == 0x80) { // within a character
                continue;
            }
            char prefix[NAME_BYTES] = "";
            memcpy(prefix, NAMES[i], size);
            const CofferEvent *page = page_of(table, prefix, NULL);
            assert_non_null(coffer_entry(page, 0));
            assert_string_equal(coffer_entry(page, 0)->name, NAMES[i]);
        }
    }
    expect_found(table, "\u00C9", NULL, NAMES[0]);
    expect_found(table, "\u00C8", NULL, "");
    expect_found(table, "\uD558", NULL, NAMES[2]);
}

static void a_page_goes_on_after_an_erased_player(void **state) {
    Table *table = *state;
    make_numbered(table, "P", PAGE + 2);
    const CofferEvent *page = page_of(table, "p", NULL);
    assert_int_equal(page->value, 1);
    assert_string_equal(coffer_entry(page, PAGE - 1)->name, "P255");
    assert_null(coffer_entry(page, PAGE));
    assert_int_equal(page_of(table, "p", "P001")->value, 0);

    value_of(&table->game, coffer_erase(table->game.client, "P255"));
    expect_found(table, "p", "P255", "P256 P257");
    expect_found(table, "p25", "P253", "P254 P256 P257");
}

static void a_prefix_may_fold_to_more_than_a_key_holds(void **state) {
    Table *table = *state;
    make_numbered(table, LONG_FOLD "A", 2);
    make_numbered(table, LONG_FOLD "B", PAGE + 1);
    make_numbered(table, LONG_FOLD "a", 1);
    expect_found(table, LONG_FOLD "a", NULL, LONG_FOLD "A000 " LONG_FOLD "A001 " LONG_FOLD "a000");
    const CofferEvent *page = page_of(table, LONG_FOLD "b", NULL);
    assert_string_equal(coffer_entry(page, PAGE - 1)->name, LONG_FOLD "B255");
    assert_int_equal(page->value, 1);
    expect_found(table, LONG_FOLD "b", LONG_FOLD "B255", LONG_FOLD "B256");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TABLE_TEST(case_counts_for_neither_prefix_nor_order),
        TABLE_TEST(a_name_is_found_wherever_it_is_cut),
        TABLE_TEST(a_page_goes_on_after_an_erased_player),
        TABLE_TEST(a_prefix_may_fold_to_more_than_a_key_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
