// Letters to all players: across kills, and at the limits.
#include "table.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

enum {
    LETTERS_MAX = 256,
    QUEUED_STACKS_MAX = 4 * 4096,
    MAILED_STACKS_MAX = 512,
    MAILINGS_MAX = 64
};

static int sit_down_with_sample(void **state) {
    return sit_down_with(state, SAMPLE_CATALOG);
}

// What the oldest mailing has delivered; -1 if none is under way.
static int64_t count_delivered(Table *table) {
    const CofferEvent *listed =
        test_client_answer(&table->game, coffer_list_mailings(table->game.client));
    assert_int_equal(listed->reason, COFFER_OK);
    return coffer_entry(listed, 0) ? coffer_entry(listed, 0)->value : -1;
}

static void await_delivered(Table *table, int64_t count) {
    for (int64_t started_ms = test_now_ms(); count_delivered(table) != count;) {
        test_keep_waiting(started_ms, "the mailing");
    }
}

static const CofferEvent *letters_of(Table *table, const char *player) {
    const CofferEvent *listed =
        test_client_answer(&table->game, coffer_list_letters(table->game.client, player));
    assert_int_equal(listed->reason, COFFER_OK);
    return listed;
}

static size_t count_letters(const CofferEvent *listed) {
    size_t count = 0;
    while (coffer_letter(listed, count)) {
        count++;
    }
    return count;
}

typedef struct {
    char text[24];
} Name;

static const char *numbered(Name *room, const char *start, int number) {
    snprintf(room->text, sizeof room->text, "%s%d", start, number);
    return room->text;
}

static void make_players(Table *table, const char *start, int count) {
    CofferRequest last = 0;
    for (int i = 0; i < count; i++) {
        coffer_allow_similar_name(table->game.client);
        last = coffer_add(table->game.client, coffer_player(numbered(&(Name){0}, start, i)), "wood",
                          1);
    }
    value_of(&table->game, last);
}

static void expect_letters(Table *table, const char *start, int players, size_t letters) {
    for (int i = 0; i < players; i++) {
        assert_int_equal(count_letters(letters_of(table, numbered(&(Name){0}, start, i))), letters);
    }
}

// Returns false if it was over too soon for that.
static bool kill_in_mid_mailing(Table *table) {
    int64_t before = count_delivered(table);
    int64_t now = before;
    for (int64_t started_ms = test_now_ms(); now == before && now >= 0;) {
        test_keep_waiting(started_ms, "more letters");
        now = count_delivered(table);
    }
    if (now >= 0) {
        test_server_end(table->server, SIGKILL);
        test_server_start(table->server);
        coffer_destroy(table->game.client);
        table->game = test_client_log_in(table->server, "game", COFFER_GAME);
    }
    return now >= 0;
}

static void each_gets_one_letter_across_kills(void **state) {
    enum { PLAYERS = 500, NAMESAKES = 60, KILLS = 4 };
    Table *table = *state;
    make_players(table, "old", PLAYERS);
    make_players(table, "OLD", NAMESAKES);
    size_t mailings = 1;
    value_of(&table->game, coffer_mail_all(table->game.client, NULL, "gold", 1));
    make_players(table, "Old", NAMESAKES);
    make_players(table, "new", NAMESAKES);
    for (int kills = 0; kills < KILLS;) {
        if (kill_in_mid_mailing(table)) {
            kills++;
        } else {
            value_of(&table->game, coffer_mail_all(table->game.client, NULL, "gold", 1));
            mailings++;
        }
    }
    await_delivered(table, -1);
    expect_letters(table, "old", PLAYERS, mailings);
    expect_letters(table, "OLD", NAMESAKES, mailings);
    expect_letters(table, "Old", NAMESAKES, mailings - 1);
    expect_letters(table, "new", NAMESAKES, mailings - 1);
}

static void a_letter_queues_behind_a_full_mailbox(void **state) {
    Table *table = *state;
    CofferClient *game = table->game.client;
    make_players(table, "other", 1);
    for (int i = 0; i < LETTERS_MAX; i++) {
        coffer_mail_new(game, "alice", NULL, "gold", 1);
    }
    value_of(&table->game, coffer_mail_all(game, "late", "potion", 3));
    await_delivered(table, -1);
    expect_letters(table, "other", 1, 1);
    const CofferEvent *listed = letters_of(table, "alice");
    assert_int_equal(count_letters(listed), LETTERS_MAX);
    assert_int_equal(listed->value, 1);
    assert_int_equal(coffer_container_stack(coffer_letter(listed, 9)->stacks, 0).count, 1);

    value_of(&table->alice, coffer_claim(table->alice.client, 1));
    listed = letters_of(table, "alice");
    assert_int_equal(listed->value, 0);
    const CofferLetter *last = coffer_letter(listed, LETTERS_MAX - 1);
    assert_string_equal(last->text, "late");
    assert_int_equal(coffer_container_stack(last->stacks, 0).count, 3);
}

// Leaves alice's mailbox with all the stacks that it can queue, and one letter of gold first.
static void fill_alices_queue(Table *table) {
    CofferClient *game = table->game.client;
    coffer_mail_new(game, "alice", NULL, "gold", 1);
    for (int left = QUEUED_STACKS_MAX - 1; left > 0; left -= MAILED_STACKS_MAX) {
        value_of(&table->game, coffer_mail_all(game, NULL, "potion",
                                               10 * (int64_t)MIN_OF(left, MAILED_STACKS_MAX)));
    }
    await_delivered(table, -1);
}

static void a_mailing_waits_for_a_full_queue_alone(void **state) {
    Table *table = *state;
    CofferClient *game = table->game.client;
    fill_alices_queue(table);
    assert_int_equal(letters_of(table, "alice")->value, 25); // of 33, in 4,096 stacks
    make_players(table, "other", 1);
    int64_t number = value_of(&table->game, coffer_mail_all(game, NULL, "gold", 5));
    await_delivered(table, 1);
    const CofferEvent *listed = test_client_answer(&table->game, coffer_list_mailings(game));
    assert_int_equal(strtoll(coffer_entry(listed, 0)->name, NULL, 10), number);
    expect_letters(table, "other", 1, 1);

    value_of(&table->alice, coffer_claim(table->alice.client, 1));
    await_delivered(table, -1);
    assert_int_equal(value_of(&table->game, coffer_supply(game, "gold")), 11);

    for (int i = 0; i < MAILINGS_MAX; i++) {
        value_of(&table->game, coffer_mail_all(game, NULL, "gold", 1));
    }
    assert_int_equal(reason_of(&table->game, coffer_mail_all(game, NULL, "gold", 1)),
                     COFFER_LIMIT_REACHED);
    value_of(&table->game, coffer_erase(game, "alice"));
    await_delivered(table, -1);
    expect_letters(table, "other", 1, 1 + MAILINGS_MAX);
    assert_int_equal(count_letters(letters_of(table, "alice")), 0);
}

static void deliveries_share_records(void **state) {
    enum { PLAYERS = 100 };
    Table *table = *state;
    CofferClient *game = table->game.client;
    make_players(table, "p", PLAYERS - 1);
    coffer_with_key(game, "fair");
    value_of(&table->game, coffer_mail_all(game, NULL, "gold", 5));
    await_delivered(table, -1);
    size_t records = 0;
    size_t moves = 0;
    CofferSearch search = {.item = "gold"};
    for (bool has_more = true; has_more;) {
        const CofferEvent *page = test_client_answer(&table->game, coffer_history(game, &search));
        for (size_t i = 0; coffer_record(page, i); i++, records++) {
            assert_string_equal(coffer_record(page, i)->cause, "mail_all");
            assert_string_equal(coffer_record(page, i)->by, "game");
            assert_string_equal(coffer_record(page, i)->key, "fair");
            for (size_t j = 0; coffer_record_move(page, i, j); j++) {
                moves++;
            }
        }
        has_more = coffer_search_on(page, &search);
    }
    assert_int_equal(moves, PLAYERS);
    assert_in_range(records, 2, PLAYERS / 2);
}

#define SAMPLE_TEST(test) cmocka_unit_test_setup_teardown(test, sit_down_with_sample, leave)

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(each_gets_one_letter_across_kills),
        SAMPLE_TEST(a_letter_queues_behind_a_full_mailbox),
        SAMPLE_TEST(a_mailing_waits_for_a_full_queue_alone),
        SAMPLE_TEST(deliveries_share_records),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
