// Data and binding through the C API, against a real server: what scenarios cannot say.
#include "table.h"

#include <string.h>

static void the_game_names_what_was_crafted_and_hears_data_with_a_use(void **state) {
    Table *table = *state;
    CofferClient *game = table->game.client;
    CofferClient *alice = table->alice.client;
    CofferOwner owner = coffer_player("alice");
    value_of(&table->game, coffer_listen(game, "world"));
    coffer_with_data(game, " {\"spell\": \"frost\"}\n");
    value_of(&table->game, coffer_add(game, owner, "scroll", 2));
    value_of(&table->game, coffer_add(game, owner, "ore", 2));
    value_of(&table->alice, coffer_craft(alice, "forge", 2));

    const CofferEvent *crafted = test_client_await(&table->game, COFFER_EVENT_CRAFTED);
    static const int SLOTS[] = {1, 2, 4, 5}; // the gold has no serial
    for (size_t i = 0; i < COUNT_OF(SLOTS); i++) {
        CofferStack made = coffer_confirmed(alice, coffer_main(SLOTS[i]));
        assert_string_equal(coffer_entry(crafted, i)->name, coffer_item_key(made.item));
        assert_int_equal(coffer_entry(crafted, i)->value, made.serial);
    }
    assert_null(coffer_entry(crafted, COUNT_OF(SLOTS)));
    CofferTarget sword = coffer_by_serial(owner, coffer_entry(crafted, 0)->value);
    assert_int_equal(value_of(&table->game, coffer_set_data(game, sword, "\"Dawn\"")),
                     sword.serial);

    value_of(&table->alice, coffer_use(alice, coffer_main(0)));
    assert_string_equal(coffer_stack_data(coffer_confirmed(alice, coffer_main(1))), "\"Dawn\"");
    assert_null(coffer_stack_data(coffer_confirmed(alice, coffer_main(2))));
    assert_string_equal(
        coffer_stack_data(test_client_await(&table->game, COFFER_EVENT_USED)->stack),
        "{\"spell\": \"frost\"}");

    coffer_with_data(game, "1");
    assert_int_equal(reason_of(&table->game, coffer_remove(game, owner, "gold", 1)),
                     COFFER_MALFORMED);
}

static void a_pickup_is_predicted_as_bound_and_recorded_as_a_change(void **state) {
    Table *table = *state;
    CofferClient *game = table->game.client;
    CofferClient *alice = table->alice.client;
    char ticket[COFFER_TICKET_BYTES];
    assert_int_equal(coffer_make_account_ticket(ticket, coffer_dev_secret(), "alice", "acct-7",
                                                COFFER_PLAYER, INT32_MAX),
                     COFFER_OK);
    coffer_disconnect(alice);
    test_client_await(&table->alice, COFFER_EVENT_ENDED);
    assert_int_equal(coffer_connect(alice, table->server->address, ticket), COFFER_OK);
    test_client_await(&table->alice, COFFER_EVENT_CONNECTED);
    assert_string_equal(coffer_inventory_own_name(coffer_inventory(alice, COFFER_OWN)), "acct-7");
    assert_int_equal(coffer_item_binds(coffer_find_item(alice, "medal")), COFFER_BINDS_ON_PICKUP);

    value_of(&table->game, coffer_create_chest(game, "box", NULL, 1, true));
    value_of(&table->game, coffer_add(game, coffer_chest("box"), "medal", 3));
    CofferRequest taking =
        coffer_take_all(alice, value_of(&table->alice, coffer_open(alice, "box")));
    assert_string_equal(coffer_stack_bound_to(coffer_predicted(alice, coffer_main(0))), "acct-7");
    value_of(&table->alice, taking);

    const CofferEvent *answer =
        test_client_answer(&table->game, coffer_history(game, &(CofferSearch){.by = "alice"}));
    const CofferMove *move = coffer_record_move(answer, 0, 0);
    assert_int_equal(move->units.count, 3);
    assert_string_equal(coffer_stack_bound_to(move->units), "acct-7");
    assert_null(coffer_stack_bound_to(move->was));
}

static void the_library_gives_the_price_of_a_worn_stack(void **state) {
    Table *table = *state;
    CofferClient *game = table->game.client;
    CofferClient *alice = table->alice.client;
    assert_int_equal(coffer_item_max_tag(coffer_find_item(alice, "sword"), "wear"), 60);
    coffer_with_tags(game, &(CofferTag){"wear", 24}, 1);
    value_of(&table->game, coffer_add(game, coffer_player("alice"), "sword", 1));
    value_of(&table->game, coffer_allow_shop(game, "smith", "alice", 0));
    value_of(&table->alice, coffer_sync(alice));

    CofferAmount price[2];
    CofferStack sword = coffer_confirmed(alice, coffer_main(0));
    assert_int_equal(coffer_sale_price(alice, "smith", sword, price, 2), 1); // no ore is left of it
    assert_int_equal(price[0].count, 38);
    CofferRequest sale = coffer_sell(alice, "smith", coffer_main(0), "sword", 1, price, 1);
    assert_int_equal(coffer_predicted(alice, coffer_main(0)).count, 38);
    value_of(&table->alice, sale);
    assert_int_equal(coffer_confirmed(alice, coffer_main(0)).count, 38);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LOOT_TEST(the_game_names_what_was_crafted_and_hears_data_with_a_use),
        LOOT_TEST(a_pickup_is_predicted_as_bound_and_recorded_as_a_change),
        LOOT_TEST(the_library_gives_the_price_of_a_worn_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
