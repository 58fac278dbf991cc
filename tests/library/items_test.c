// What scenarios cannot say of the item model, against a real server: its limits, and its lookups.
#include "table.h"

#include <signal.h>
#include <string.h>

static void read_the_map(Table *table, int times) {
    for (int i = 0; i < times; i++) {
        assert_int_equal(reason_of(&table->alice, coffer_use(table->alice.client, coffer_main(0))),
                         COFFER_OK);
    }
}

static void a_consumer_that_stays_away_stops_uses_and_loses_none(void **state) {
    Table *table = *state;
    CofferClient *game = table->game.client;
    CofferClient *alice = table->alice.client;
    reason_of(&table->game, coffer_add(game, coffer_player("alice"), "map", 1));
    reason_of(&table->game, coffer_add(game, coffer_player("alice"), "potion", 2));
    read_the_map(table, EVENTS_MAX + 6); // with no consumer, the oldest give way
    assert_int_equal(test_client_answer(&table->game, coffer_listen(game, "world"))->value, 6);
    assert_int_equal(reason_of(&table->alice, coffer_use(alice, coffer_main(1))),
                     COFFER_LIMIT_REACHED);
    assert_int_equal(reason_of(&table->alice, coffer_drop(alice, coffer_main(1))),
                     COFFER_LIMIT_REACHED);
    assert_int_equal(coffer_confirmed(alice, coffer_main(1)).count, 2);
    for (int number = 7; number <= EVENTS_MAX + 6; number++) {
        assert_int_equal(test_client_await(&table->game, COFFER_EVENT_USED)->value, number);
    }
    // The last quarter is the game's.
    assert_int_equal(reason_of(&table->game, coffer_confirm(game, "world", 6 + EVENTS_MAX / 4)),
                     COFFER_OK);
    assert_int_equal(reason_of(&table->alice, coffer_use(alice, coffer_main(1))),
                     COFFER_LIMIT_REACHED);
    assert_int_equal(reason_of(&table->game, coffer_confirm(game, "world", 7 + EVENTS_MAX / 4)),
                     COFFER_OK);

    // A new link brings nothing that has been heard.
    coffer_reconnect(game);
    coffer_use(alice, coffer_main(1));
    test_client_await(&table->alice, COFFER_EVENT_ANSWER);
    const CofferEvent *used = test_client_await(&table->game, COFFER_EVENT_USED);
    assert_int_equal(used->value, EVENTS_MAX + 7);
    assert_string_equal(used->player, "alice");
    assert_string_equal(coffer_item_key(used->stack.item), "potion");
    assert_string_equal(used->text, "{\"heal\":25}");
}

static void a_client_can_look_up_all_of_a_definition(void **state) {
    const CofferClient *alice = ((Table *)*state)->alice.client;
    const CofferItem *sword = coffer_find_item(alice, "sword");
    const CofferItem *grenade = coffer_find_item(alice, "grenade");
    const CofferItem *map = coffer_find_item(alice, "map");
    const CofferItem *shotgun = coffer_find_item(alice, "shotgun");
    assert_true(coffer_item_width(sword) == 1 && coffer_item_height(sword) == 3);
    assert_true(coffer_item_weight(grenade) == 0.5 && coffer_item_weight(map) == 0);
    assert_string_equal(coffer_item_starting_tag(sword, 0).name, "durability");
    assert_int_equal(coffer_item_starting_tag(sword, 0).value, 100);
    assert_null(coffer_item_starting_tag(sword, 1).name);
    assert_string_equal(coffer_item_type(grenade), "consumable");
    assert_string_equal(coffer_item_slot_tag(grenade, 0), "thrown");
    assert_string_equal(coffer_item_use_text(grenade), "Throw");
    assert_string_equal(coffer_item_description(shotgun), "Loud, and slow to load.");
    assert_true(coffer_item_can_use(map) && coffer_item_is_bound(map) &&
                !coffer_item_can_discard(map));
    assert_true(!coffer_item_can_use(sword) && !coffer_item_is_bound(sword));
    assert_int_equal(coffer_item_bag_slots(coffer_find_item(alice, "satchel")), 6);
    assert_true(coffer_can_combine(alice, shotgun, coffer_find_item(alice, "shell")));
    assert_false(coffer_can_combine(alice, shotgun, sword));
    assert_null(coffer_item_name(NULL));
    assert_null(coffer_item_starting_tag(NULL, 0).name);
    assert_int_equal(coffer_item_bag_slots(NULL), 0);
}

static void counts_and_weights_are_predicted_on_both_sides_of_a_move(void **state) {
    Table *table = *state;
    CofferClient *alice = table->alice.client;
    coffer_create_chest(table->game.client, "box", NULL, 1, true);
    assert_int_equal(
        reason_of(&table->game, coffer_add(table->game.client, coffer_chest("box"), "sword", 1)),
        COFFER_OK);
    int64_t box = test_client_answer(&table->alice, coffer_open(alice, "box"))->value;
    const CofferItem *sword = coffer_find_item(alice, "sword");
    double carried = coffer_predicted_weight(alice, COFFER_OWN);
    assert_true(coffer_predicted_weight(alice, box) == coffer_item_weight(sword));
    coffer_click(alice, coffer_slot(box, NULL, 0));
    assert_true(coffer_predicted_weight(alice, box) == 0);
    assert_true(coffer_predicted_weight(alice, COFFER_OWN) == carried + coffer_item_weight(sword));
    assert_int_equal(coffer_predicted_count(alice, box, sword), 0);
    assert_int_equal(coffer_count(coffer_inventory(alice, box), sword), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TABLE_TEST(a_consumer_that_stays_away_stops_uses_and_loses_none),
        TABLE_TEST(a_client_can_look_up_all_of_a_definition),
        TABLE_TEST(counts_and_weights_are_predicted_on_both_sides_of_a_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
