// Listing all players of a large world, and mailing them.
#include "cases.h"
#include "database.h"
#include "filling.h"
#include "trial.h"

#include <inttypes.h>
#include <poll.h>

enum { FEW_PLAYERS = 1000, PLAYERS = 100000, PAGES = 200, PAGE = 256 };
enum { BETWEEN_LOOKS_MS = 50, MAILING_PATIENCE_MS = 600000 };

// Of full pages, from all over the list.
static double ms_for_a_page(World *world, int64_t players) {
    int64_t started_ms = test_now_ms();
    for (int64_t i = 0; i < PAGES; i++) {
        Name after = name_of_player(i * (players - PAGE) / PAGES);
        const CofferEvent *page =
            user_succeed(&world->game, coffer_list_players(world->game.client, "P", after.text));
        REQUIRE(coffer_entry(page, PAGE - 1) != NULL);
    }
    return (double)(test_now_ms() - started_ms) / PAGES;
}

static void measure_mailing(Trial *trial, const char *title) {
    User *game = &trial->world->game;
    int64_t started_ms = test_now_ms();
    user_succeed(game, coffer_mail_all(game->client, "Thank you for playing", "coin", 100));
    bool is_over = false;
    while (!is_over && test_now_ms() - started_ms < MAILING_PATIENCE_MS) {
        poll(NULL, 0, BETWEEN_LOOKS_MS);
        is_over = !coffer_entry(user_succeed(game, coffer_list_mailings(game->client)), 0);
    }
    trial->has_missed_a_target = !is_over;
    trial_end(trial, title, "%s %" PRId64 " ms", is_over ? "delivered in" : "not over after",
              test_now_ms() - started_ms);
}

static void measure(const char *database, const char *listing_title, const char *mailing_title) {
    World *world = world_start(database, DEFAULT_OPTIONS);
    fill_with_players(world, 0, FEW_PLAYERS);
    double few_ms = ms_for_a_page(world, FEW_PLAYERS);
    fill_with_players(world, FEW_PLAYERS, PLAYERS);
    Trial trial = trial_begin(world);
    double many_ms = ms_for_a_page(world, PLAYERS);
    trial_end(&trial, listing_title, "%.2f ms each: %.2f × that at 1,000", many_ms,
              many_ms / few_ms);
    trial_go_on(&trial);
    measure_mailing(&trial, mailing_title);
    world_stop(world);
}

void case_players(void) {
    measure(NULL, "Pages of 100,000 players", "A letter to 100,000 players");
}

void case_database_players(void) {
    Database database = database_open();
    measure(database.url, "PostgreSQL: pages of 100,000 players",
            "PostgreSQL: a letter to 100,000 players");
    database_close(&database);
}
