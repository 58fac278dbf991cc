// The limits of mail and trades.
#include "table.h"

#include <string.h>

enum { LETTERS_MAX = 256, TEXT_BYTES_MAX = 256, OFFERS_MAX = 32 };

// Sends bob letters until one is refused, and returns how many were not.
static int mail_until_refused(Table *table, const char *name) {
    coffer_set_slot(table->game.client, coffer_player(name), NULL, 0, "gold", LETTERS_MAX);
    assert_int_equal(
        reason_of(&table->game, coffer_allow_flag(table->game.client, "mail", name, 0)), COFFER_OK);
    TestClient sender = test_client_log_in(table->server, name, COFFER_PLAYER);
    for (int sent = 0;; sent++) {
        CofferReason reason =
            reason_of(&sender, coffer_mail_some(sender.client, "bob", NULL, coffer_main(0), 1));
        if (reason != COFFER_OK) {
            assert_int_equal(reason, COFFER_LIMIT_REACHED);
            coffer_destroy(sender.client);
            return sent;
        }
    }
}

static void players_fill_only_half_of_a_mailbox(void **state) {
    static const char *const SENDERS[] = {"cat", "dan", "eve", "fay"};
    Table *table = *state;
    CofferClient *game = table->game.client;
    CofferClient *alice = table->alice.client;
    coffer_add(game, coffer_player("bob"), "gold", 1);
    for (size_t i = 0; i < COUNT_OF(SENDERS); i++) {
        assert_int_equal(mail_until_refused(table, SENDERS[i]), LETTERS_MAX / 8);
    }
    assert_int_equal(mail_until_refused(table, "gus"), 0);
    for (int i = 0; i <= LETTERS_MAX / 2; i++) {
        assert_int_equal(reason_of(&table->game, coffer_mail_new(game, "bob", NULL, "gold", 1)),
                         i < LETTERS_MAX / 2 ? COFFER_OK : COFFER_LIMIT_REACHED);
    }
    const CofferEvent *listed = test_client_answer(&table->game, coffer_list_letters(game, "bob"));
    for (size_t i = 0; i < LETTERS_MAX; i++) {
        assert_int_equal(coffer_letter(listed, i)->number, i + 1);
        assert_int_equal(coffer_container_stack(coffer_letter(listed, i)->stacks, 0).count, 1);
    }
    assert_int_equal(reason_of(&table->alice, coffer_list_letters(alice, "bob")),
                     COFFER_NOT_ALLOWED);
}

static void a_letters_text_is_text_up_to_its_limit(void **state) {
    TestClient *game = &((Table *)*state)->game;
    char text[TEXT_BYTES_MAX + 2] = "";
    memset(text, 'x', TEXT_BYTES_MAX + 1);
    assert_int_equal(reason_of(game, coffer_mail_new(game->client, "bob", text, "gold", 1)),
                     COFFER_OUT_OF_RANGE);
    assert_int_equal(reason_of(game, coffer_mail_new(game->client, "bob", "\x1b[2J", "gold", 1)),
                     COFFER_BAD_NAME);
    assert_int_equal(reason_of(game, coffer_mail_new(game->client, "bob", "caf\xC3", "gold", 1)),
                     COFFER_BAD_NAME);
    assert_int_equal(reason_of(game, coffer_mail_new(game->client, "bob", text + 1, "gold", 1)),
                     COFFER_OK);
    assert_string_equal(
        coffer_letter(test_client_answer(game, coffer_list_letters(game->client, "bob")), 0)->text,
        text + 1);
}

static void offers_end_at_their_limit(void **state) {
    Table *table = *state;
    CofferClient *alice = table->alice.client;
    TestClient bob = test_client_log_in(table->server, "bob", COFFER_PLAYER);
    coffer_set_layout(table->game.client, "alice", "open_world");
    coffer_clear(table->game.client, coffer_all_of(coffer_player("alice")));
    assert_int_equal(
        reason_of(&table->game, coffer_add_exact(table->game.client, coffer_player("alice"), "ring",
                                                 OFFERS_MAX + 1)),
        COFFER_OK);
    assert_int_equal(reason_of(&bob, coffer_ask_trade(bob.client, "alice")), COFFER_OK);
    assert_int_equal(reason_of(&table->alice, coffer_ask_trade(alice, "bob")), COFFER_OK);
    for (int slot = 0; slot <= OFFERS_MAX; slot++) {
        assert_int_equal(reason_of(&table->alice, coffer_offer_trade(alice, coffer_main(slot), 1)),
                         slot < OFFERS_MAX ? COFFER_OK : COFFER_LIMIT_REACHED);
    }
    assert_int_equal(reason_of(&table->alice, coffer_offer_trade(alice, coffer_main(0), 1)),
                     COFFER_OK);
    assert_int_equal(coffer_own_offer_slot(alice, OFFERS_MAX - 1).index, OFFERS_MAX - 1);
    coffer_destroy(bob.client);
    assert_int_equal(test_client_await(&table->alice, COFFER_EVENT_TRADE_ENDED)->reason,
                     COFFER_CONNECTION_LOST);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TABLE_TEST(players_fill_only_half_of_a_mailbox),
        TABLE_TEST(a_letters_text_is_text_up_to_its_limit),
        TABLE_TEST(offers_end_at_their_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
