// Data and binding through the C API, against a real server: what scenarios cannot say, and the
// largest inventories that the limits allow.
#include "table.h"

#include <signal.h>
#include <string.h>

enum { TAGS = 32, TAG_NAME_BYTES = 31, DATA_BYTES = 4096, BAG_SLOTS = 128, OPEN_CHESTS = 8 };
// For each stack that an inventory may have, its limit has this many bytes of data and tags' names.
enum { PLAYER_STACKS = 8192, CHEST_STACKS = 4096, BYTES_OF_A_STACK = 1024 };

static int sit_down_with_loot(void **state) {
    return sit_down_with(state, IDENTITY_CATALOG);
}

#define LOOT_TEST(test) cmocka_unit_test_setup_teardown(test, sit_down_with_loot, leave)

static int64_t value_of(TestClient *asker, CofferRequest request) {
    const CofferEvent *answer = test_client_answer(asker, request);
    assert_int_equal(answer->reason, COFFER_OK);
    return answer->value;
}

static void put_text_of(Buffer *out, int bytes) {
    buffer_printf(out, "\"%0*d\"", bytes - 2, 7);
}

static void put_fullest_stack(Buffer *out, int slot, const char *item) {
    buffer_printf(out, "\"slot\":%d,\"item\":\"%s\",\"count\":1,\"tags\":{", slot, item);
    for (int tag = 0; tag < TAGS; tag++) {
        buffer_printf(out, "\"%0*d\":%d%s", TAG_NAME_BYTES, tag, INT32_MAX,
                      tag + 1 < TAGS ? "," : "}");
    }
    buffer_printf(out, ",\"data\":");
    put_text_of(out, BYTES_OF_A_STACK - TAGS * TAG_NAME_BYTES);
}

// Full bags, in which every stack has all its tags, and the data that then fills the inventory to
// the byte. It is as an export writes it.
static Buffer largest(int stacks, bool is_player) {
    Buffer text = {0};
    buffer_printf(&text, "{\n%s  \"slots\": [", is_player ? "  \"layout\": \"default\",\n" : "");
    for (int bag = 0; bag < 32; bag++) {
        buffer_printf(&text, "%s\n    {\"container\":\"main\",", bag ? "," : "");
        put_fullest_stack(&text, bag, "satchel");
        for (int slot = 0; slot < BAG_SLOTS - 1; slot++) {
            buffer_printf(&text, "%s{", slot ? "," : ",\"contents\":[");
            put_fullest_stack(&text, slot, "sheath");
            buffer_printf(&text, "}");
        }
        buffer_printf(&text, "]}");
    }
    for (int loose = 0; loose < stacks - 32 * BAG_SLOTS; loose += 2) {
        buffer_printf(&text, ",\n    {\"container\":\"main\",");
        put_fullest_stack(&text, 32 + loose / 2, "satchel");
        buffer_printf(&text, ",\"contents\":[{");
        put_fullest_stack(&text, 0, "sheath");
        buffer_printf(&text, "}]}");
    }
    buffer_printf(&text, "\n  ],\n  \"overflow\": []\n}\n");
    return text;
}

static void import(Table *table, CofferOwner owner, Buffer *text) {
    value_of(&table->game, coffer_import(table->game.client, owner, buffer_text(text), text->size));
}

static void assert_shows(CofferClient *client, int64_t inventory, Buffer *text) {
    const char *shown = coffer_export(client, coffer_inventory(client, inventory));
    assert_true(strcmp(shown, buffer_text(text)) == 0);
}

static void the_largest_inventory_is_saved_sent_and_decoded_whole(void **state) {
    Table *table = *state;
    CofferClient *game = table->game.client;
    coffer_destroy(table->alice.client);
    Buffer text = largest(PLAYER_STACKS, true);
    import(table, coffer_player("alice"), &text);

    Buffer longer = {0};
    put_text_of(&longer, BYTES_OF_A_STACK - TAGS * TAG_NAME_BYTES + 1);
    CofferTarget first = coffer_by_slot(coffer_player("alice"), NULL, 0);
    const CofferEvent *answer =
        test_client_answer(&table->game, coffer_set_data(game, first, buffer_text(&longer)));
    assert_int_equal(answer->reason, COFFER_LIMIT_REACHED);
    assert_string_equal(answer->text, "bytes of data in an inventory: at most 8388608");
    test_server_end(table->server, SIGKILL);
    test_server_start(table->server);

    table->alice = test_client_log_in(table->server, "alice", COFFER_PLAYER);
    assert_shows(table->alice.client, COFFER_OWN, &text);
    assert_int_equal(value_of(&table->alice, coffer_verify(table->alice.client)), 1);
    buffer_free(&text);
    buffer_free(&longer);
}

// A refusal brings all that is open anew, which is more than one message holds. It is applied
// whole.
static void eight_of_the_largest_chests_can_be_open_at_once(void **state) {
    Table *table = *state;
    CofferClient *alice = table->alice.client;
    Buffer text = largest(CHEST_STACKS, false);
    for (char name[] = "0"; *name < '0' + OPEN_CHESTS; ++*name) {
        value_of(&table->game, coffer_create_chest(table->game.client, name, NULL, 32, true));
        import(table, coffer_chest(name), &text);
        value_of(&table->alice, coffer_open(alice, name));
    }
    assert_int_equal(reason_of(&table->alice, coffer_craft(alice, "forge", 1)), COFFER_NOT_ENOUGH);
    assert_int_equal(value_of(&table->alice, coffer_verify(alice)), 1);
    for (size_t i = 0; i < OPEN_CHESTS; i++) {
        assert_shows(alice, coffer_opened(alice, i), &text);
    }
    buffer_free(&text);
}

static CofferRequest add_with_data(Table *table, CofferOwner owner, int64_t count, int bytes) {
    Buffer data = {0};
    put_text_of(&data, bytes);
    coffer_with_data(table->game.client, buffer_text(&data));
    buffer_free(&data);
    return coffer_add(table->game.client, owner, "sheath", count);
}

static void what_is_over_the_limit_stays_behind(void **state) {
    Table *table = *state;
    CofferClient *alice = table->alice.client;
    CofferOwner box = coffer_chest("box");
    value_of(&table->game, coffer_create_chest(table->game.client, "box", NULL, 2000, true));
    assert_int_equal(reason_of(&table->game, add_with_data(table, box, 1, DATA_BYTES + 1)),
                     COFFER_OUT_OF_RANGE);
    assert_int_equal(
        test_client_answer(&table->game, add_with_data(table, box, 1023, DATA_BYTES))->leftover, 0);
    value_of(&table->game, add_with_data(table, box, 1, DATA_BYTES - 10));

    // The first has no room in the chest, which says nothing about the second.
    value_of(&table->game, add_with_data(table, coffer_player("alice"), 1, 11));
    value_of(&table->game, add_with_data(table, coffer_player("alice"), 2, 10));
    int64_t chest = value_of(&table->alice, coffer_open(alice, "box"));
    value_of(&table->alice, coffer_deposit_all(alice, chest));
    assert_int_equal(coffer_confirmed(alice, coffer_main(0)).count, 1);
    assert_int_equal(coffer_confirmed(alice, coffer_main(1)).count, 0);
    assert_int_equal(coffer_confirmed(alice, coffer_main(2)).count, 1);
}

static void one_sender_cannot_fill_a_mailbox_with_data(void **state) {
    enum { FIT = 512 * 1024 / DATA_BYTES };
    Table *table = *state;
    CofferClient *game = table->game.client;
    Buffer text = {0};
    buffer_printf(&text, "{\"slots\": [{\"slot\": 0, \"item\": \"satchel\", \"contents\": [");
    for (int slot = 0; slot < FIT; slot++) {
        buffer_printf(&text, "%s{\"slot\": %d, \"item\": \"sheath\", \"data\": ", slot ? "," : "",
                      slot);
        put_text_of(&text, DATA_BYTES);
        buffer_printf(&text, "}");
    }
    buffer_printf(&text, "]}, {\"slot\": 1, \"item\": \"sheath\", \"data\": 1}]}");
    import(table, coffer_player("alice"), &text);
    value_of(&table->game, coffer_add(game, coffer_player("bob"), "gold", 1));
    value_of(&table->game, coffer_allow_flag(game, "mail", "alice", 0));
    CofferClient *alice = table->alice.client;
    value_of(&table->alice, coffer_mail(alice, "bob", NULL, coffer_main(0)));
    assert_int_equal(reason_of(&table->alice, coffer_mail(alice, "bob", NULL, coffer_main(1))),
                     COFFER_NO_ROOM);
    buffer_free(&text);
}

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
        LOOT_TEST(the_largest_inventory_is_saved_sent_and_decoded_whole),
        LOOT_TEST(eight_of_the_largest_chests_can_be_open_at_once),
        LOOT_TEST(what_is_over_the_limit_stays_behind),
        LOOT_TEST(one_sender_cannot_fill_a_mailbox_with_data),
        LOOT_TEST(the_game_names_what_was_crafted_and_hears_data_with_a_use),
        LOOT_TEST(a_pickup_is_predicted_as_bound_and_recorded_as_a_change),
        LOOT_TEST(the_library_gives_the_price_of_a_worn_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
