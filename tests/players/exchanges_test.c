// Restocking and expiry at their exact times, and mailboxes and trades at their limits.
#include "cmocka_all.h"
#include "documents/timers.h"
#include "documents/world.h"
#include "mail/returns.h"
#include "memory_world.h"

#include <stdio.h>

enum { HOUR_MS = 3600 * 1000, HALF = 128, SHARE = 32, KINDS = 4000, OFFERS = 32, BAG_SLOTS = 125 };

static Catalog *catalog_with(int restock_seconds) {
    char text[512];
    snprintf(text, sizeof text,
             "{\"items\": [{\"key\": \"gold\", \"max_stack\": 9999}, {\"key\": \"gem\"}],"
             "\"shops\": [{\"key\": \"inn\", \"sells\": [{\"item\": \"gem\", \"stock\": 5,"
             "\"price\": {\"gold\": 1}, \"restock_seconds\": %d}]}],"
             "\"letters\": [{\"from\": \"player\", \"seconds\": 3600}]}",
             restock_seconds);
    return memory_catalog(text);
}

static Guest *invite(MemoryWorld *world, const char *name) {
    Guest *guest =
        memory_world_invite(world, name, strcmp(name, "game") ? COFFER_PLAYER : COFFER_GAME);
    guest->keeps_events = true;
    memory_world_settle(world);
    return guest;
}

// Drops the events before it.
static const CofferEvent *next_of(Guest *guest, CofferEventType type, CofferRequest request) {
    memory_world_settle(guest->world);
    for (int tick = 0; tick < 1000; tick++) {
        for (const CofferEvent *event; (event = client_next_event(guest->client));) {
            if (event->type == type && event->request == request) {
                return event;
            }
        }
        memory_world_wait(guest->world, ENGINE_TICK_MS);
    }
    fail_msg("the event did not come");
    return NULL;
}

#define ASK(guest, call, ...)                                                                      \
    next_of(guest, COFFER_EVENT_ANSWER, call((guest)->client, __VA_ARGS__))
#define DO(...) assert_int_equal(ASK(__VA_ARGS__)->reason, COFFER_OK)

// Only the world clock moves, so no link times out. The ticks are for timers' loads.
static void pass(MemoryWorld *world, int64_t ms) {
    world->engine->clock.ahead_of_steady_ms += ms;
    for (int tick = 0; tick < 12; tick++) {
        memory_world_wait(world, ENGINE_TICK_MS);
    }
}

static int begin(void **state) {
    *state = invite(memory_world_create(catalog_with(3600)), "game");
    return 0;
}

static int end(void **state) {
    memory_world_destroy(((Guest *)*state)->world);
    return 0;
}

static CofferEntry stock(Guest *game) {
    return *coffer_entry(ASK(game, coffer_list_stocks, "inn", COFFER_SHOP_SELLS, NULL), 0);
}

static void reload(Guest *game, int restock_seconds) {
    memory_world_reload(game->world, catalog_with(restock_seconds));
    memory_world_settle(game->world);
}

static void a_restock_comes_at_its_millisecond_and_no_reload_takes_it_back(void **state) {
    Guest *game = *state;
    MemoryWorld *world = game->world;
    DO(game, coffer_restock, "inn", COFFER_SHOP_SELLS, "gem", 1);
    world->engine->clock.ahead_of_steady_ms += HOUR_MS - world->engine->clock.now_ms % HOUR_MS - 2;
    memory_world_wait(world, 1);
    assert_int_equal(stock(game).value, 1);
    assert_int_equal(stock(game).seconds, 1);
    memory_world_wait(world, 1);
    assert_int_equal(stock(game).value, 5);
    assert_int_equal(stock(game).seconds, 3600);

    reload(game, 0);
    assert_int_equal(stock(game).value, 5);
    assert_int_equal(stock(game).seconds, 0);
    DO(game, coffer_restock, "inn", COFFER_SHOP_SELLS, "gem", 2);
    reload(game, 60);
    assert_int_equal(stock(game).value, 2);
    pass(world, 60000);
    assert_int_equal(stock(game).value, 5);
}

static Guest *invite_sender(Guest *game, const char *name) {
    DO(game, coffer_add, coffer_player(name), "gold", 1000);
    DO(game, coffer_allow_flag, "mail", name, 0);
    return invite(game->world, name);
}

static CofferReason mail(Guest *sender, const char *to) {
    return ASK(sender, coffer_mail_some, to, NULL, coffer_main(0), 1)->reason;
}

static size_t count_letters(Guest *game, const char *player) {
    const CofferEvent *listed = ASK(game, coffer_list_letters, player);
    assert_int_equal(listed->value, 0);
    size_t count = 0;
    while (coffer_letter(listed, count)) {
        count++;
    }
    return count;
}

static void mail_from_the_game(Guest *game, const char *player, int count) {
    for (int i = 0; i < count; i++) {
        DO(game, coffer_mail_new, player, NULL, "gold", 1);
    }
}

static void a_letter_waits_unseen_until_its_sender_has_room(void **state) {
    Guest *game = *state;
    Guest *ann = invite_sender(game, "ann");
    Guest *bob = invite_sender(game, "bob");
    Guest *cat = invite_sender(game, "cat");
    assert_int_equal(mail(ann, "bob"), COFFER_OK);
    assert_int_equal(mail(ann, "bob"), COFFER_OK);
    assert_int_equal(mail(cat, "bob"), COFFER_OK);
    assert_int_equal(coffer_letter(ASK(game, coffer_list_letters, "bob"), 2)->seconds, 3600);
    mail_from_the_game(game, "ann", HALF - 1);
    pass(game->world, HOUR_MS);

    // One of ann's fits. The other holds up neither cat's, nor the game's to either mailbox.
    assert_int_equal(count_letters(game, "ann"), HALF);
    assert_int_equal(count_letters(game, "bob"), 0);
    assert_int_equal(ASK(bob, coffer_claim, 2)->reason, COFFER_NO_SUCH_LETTER);
    const CofferLetter *back = coffer_letter(ASK(game, coffer_list_letters, "cat"), 0);
    assert_true(back->is_returned && back->seconds == 0 && back->sender == NULL);
    assert_int_equal(mail(ann, "cat"), COFFER_LIMIT_REACHED);
    mail_from_the_game(game, "bob", 2 * HALF);
    assert_int_equal(count_letters(game, "bob"), 2 * HALF);

    DO(ann, coffer_claim, 1);
    pass(game->world, 60000);
    assert_int_equal(count_letters(game, "ann"), HALF);
    assert_true(coffer_letter(ASK(game, coffer_list_letters, "ann"), HALF - 2)->is_returned);
    assert_null(
        map_get(world_list(game->world->engine->world, &LETTER_RETURN.list), slice_of("bob")));
    mail_from_the_game(game, "ann", HALF);
}

static void returned_letters_must_be_claimed_before_more_are_sent(void **state) {
    Guest *game = *state;
    Guest *ann = invite_sender(game, "ann");
    DO(game, coffer_add, coffer_player("bob"), "gold", 1);
    for (int i = 0; i < SHARE; i++) {
        assert_int_equal(mail(ann, "bob"), COFFER_OK);
    }
    pass(game->world, 2 * (int64_t)HOUR_MS);
    assert_int_equal(count_letters(game, "ann"), SHARE);
    assert_int_equal(mail(ann, "bob"), COFFER_LIMIT_REACHED);
    DO(ann, coffer_claim, 1);
    assert_int_equal(mail(ann, "bob"), COFFER_OK);

    // An erasure sends it back sooner, and leaves no timer with the name.
    assert_int_equal(timers_count(game->world->engine, &LETTER_RETURN), 1);
    DO(game, coffer_erase, "bob");
    assert_int_equal(timers_count(game->world->engine, &LETTER_RETURN), 0);
    assert_int_equal(count_letters(game, "ann"), SHARE);
}

static void letters_that_wait_keep_no_others_out(void **state) {
    enum { WAITING_MAX = 512, HALF_OF_STACKS = 2048 };
    Guest *game = *state;
    DO(game, coffer_add, coffer_player("bob"), "gold", 1);
    for (char name[] = "a"; *name < 'a' + WAITING_MAX / SHARE; ++*name) {
        Guest *sender = invite_sender(game, name);
        for (int i = 1; i < SHARE; i++) {
            coffer_mail_some(sender->client, "bob", NULL, coffer_main(0), 1);
        }
        assert_int_equal(mail(sender, "bob"), COFFER_OK);
        guest_lose_link(sender); // this world has room for few clients
        coffer_disconnect(sender->client);
        DO(game, coffer_mail_new, name, NULL, "gem", HALF_OF_STACKS);
        pass(game->world, HOUR_MS);
    }
    // The oldest is bob's again, for good, and so there is one fewer than the limit.
    assert_int_equal(count_letters(game, "bob"), 1);
    const CofferLetter *kept = coffer_letter(ASK(game, coffer_list_letters, "bob"), 0);
    assert_true(kept->number == 1 && kept->seconds == 0);
    assert_string_equal(kept->sender, "a");
    Guest *ann = invite_sender(game, "ann");
    assert_int_equal(mail(ann, "bob"), COFFER_OK);
    Guest *bob = invite(game->world, "bob");
    DO(bob, coffer_claim, 1);

    // The others go with their sender.
    int64_t gold = ASK(game, coffer_supply, "gold")->value;
    DO(game, coffer_erase, "a");
    for (int hour = 0; hour < 3; hour++) {
        pass(game->world, HOUR_MS);
    }
    assert_int_equal(ASK(game, coffer_supply, "gold")->value, gold - 999);
}

static void the_games_letters_need_no_timer(void **state) {
    Guest *game = *state;
    DO(game, coffer_mail_new_for, "ann", NULL, "gold", 7, 60);
    DO(game, coffer_mail_new_for, "ann", NULL, "gold", 1, 600);
    assert_int_equal(timers_count(game->world->engine, &LETTER_RETURN), 0);
    pass(game->world, 60000);
    assert_int_equal(ASK(game, coffer_supply, "gold")->value, 8);
    assert_int_equal(count_letters(game, "ann"), 1);
    assert_int_equal(ASK(game, coffer_supply, "gold")->value, 1);
}

// Each player has 32 bags, and in them 4,000 different items with the longest keys.
static void the_largest_trade_is_told_whole(void **state) {
    (void)state;
    Buffer text = {0};
    buffer_printf(&text,
                  "{\"layouts\": [{\"key\": \"default\", \"containers\": [{\"key\": \"main\","
                  "\"slots\": 32}]}], \"items\": [{\"key\": \"bag\", \"opens\": {\"slots\": 125}}");
    for (int i = 0; i < KINDS; i++) {
        buffer_printf(&text, ",{\"id\": %d, \"key\": \"%064d\"}", i + 1, i);
    }
    buffer_printf(&text, "]}");
    MemoryWorld *world = memory_world_create(memory_catalog(buffer_text(&text)));
    text.size = 0;
    buffer_printf(&text, "{\"slots\": [");
    for (int bag = 0; bag < OFFERS; bag++) {
        buffer_printf(&text,
                      "%s{\"container\": \"main\", \"slot\": %d, \"item\": \"bag\", \"count\": 1,"
                      "\"contents\": [",
                      bag ? "," : "", bag);
        for (int slot = 0; slot < BAG_SLOTS; slot++) {
            buffer_printf(&text, "%s{\"slot\": %d, \"item\": \"%064d\", \"count\": 1}",
                          slot ? "," : "", slot, bag * BAG_SLOTS + slot);
        }
        buffer_printf(&text, "]}");
    }
    buffer_printf(&text, "]}");
    Guest *game = invite(world, "game");
    DO(game, coffer_import, coffer_player("ann"), buffer_text(&text), text.size);
    DO(game, coffer_import, coffer_player("bob"), buffer_text(&text), text.size);
    DO(game, coffer_listen, "quests");
    Guest *ann = invite(world, "ann");
    Guest *bob = invite(world, "bob");
    DO(ann, coffer_ask_trade, "bob");
    DO(bob, coffer_ask_trade, "ann");
    for (int slot = 0; slot < OFFERS; slot++) {
        coffer_offer_trade(ann->client, coffer_main(slot), 1);
        coffer_offer_trade(bob->client, coffer_main(slot), 1);
    }
    next_of(ann, COFFER_EVENT_ANSWER, coffer_sync(ann->client));
    next_of(bob, COFFER_EVENT_ANSWER, coffer_sync(bob->client));
    next_of(ann, COFFER_EVENT_ANSWER,
            coffer_accept_trade(ann->client, coffer_trade(ann->client)->revision));
    assert_int_equal(next_of(bob, COFFER_EVENT_ANSWER,
                             coffer_accept_trade(bob->client, coffer_trade(bob->client)->revision))
                         ->value,
                     1);

    const CofferEvent *traded = next_of(game, COFFER_EVENT_TRADED, 0);
    assert_string_equal(traded->player, "bob");
    assert_string_equal(traded->text, "ann");
    size_t side = OFFERS + KINDS;
    for (size_t i = 0; i < 2 * side; i++) {
        const CofferEntry *goods = coffer_entry(traded, i);
        bool is_offer = i % side < OFFERS;
        assert_true(goods->value == 1 && goods->is_received == (i >= side));
        assert_true(goods->is_inside != is_offer && (goods->serial > 0) == is_offer);
        assert_true(is_offer || strtoul(goods->name, NULL, 10) == i % side - OFFERS);
    }
    assert_null(coffer_entry(traded, 2 * side));
    buffer_free(&text);
    memory_world_destroy(world);
}

#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, begin, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_restock_comes_at_its_millisecond_and_no_reload_takes_it_back),
        WORLD_TEST(a_letter_waits_unseen_until_its_sender_has_room),
        WORLD_TEST(returned_letters_must_be_claimed_before_more_are_sent),
        WORLD_TEST(letters_that_wait_keep_no_others_out),
        WORLD_TEST(the_games_letters_need_no_timer),
        cmocka_unit_test(the_largest_trade_is_told_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
