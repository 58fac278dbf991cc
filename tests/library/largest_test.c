// The limits on data, and the largest inventories that they allow, against a real server.
#include "table.h"

#include <signal.h>
#include <string.h>

enum { TAGS = 32, TAG_NAME_BYTES = 31, DATA_BYTES = 4096, BAG_SLOTS = 128, OPEN_CHESTS = 8 };
// For each stack that an inventory may have, its limit has this many bytes of data and tags' names.
enum { PLAYER_STACKS = 8192, CHEST_STACKS = 4096, BYTES_OF_A_STACK = 1024 };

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

int main(void) {
    const struct CMUnitTest tests[] = {
        LOOT_TEST(the_largest_inventory_is_saved_sent_and_decoded_whole),
        LOOT_TEST(eight_of_the_largest_chests_can_be_open_at_once),
        LOOT_TEST(what_is_over_the_limit_stays_behind),
        LOOT_TEST(one_sender_cannot_fill_a_mailbox_with_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
