#include "filling.h"

#include <inttypes.h>
#include <stdio.h>

enum { CONNECTIONS = 32, EACH_AT_ONCE = 128, LARGE_CHEST_SLOTS = 4096 };

static Name numbered(const char *kind, int64_t number) {
    Name name;
    snprintf(name.text, sizeof name.text, "%s.%07" PRId64, kind, number);
    return name;
}

Name name_of_player(int64_t number) {
    return numbered("player", number);
}

typedef void AskForOne(CofferClient *game, int64_t number);

// A connection's requests wait for one load at a time, so several share the work.
static void fill(World *world, AskForOne *ask, int64_t first, int64_t end) {
    User games[CONNECTIONS];
    for (size_t i = 0; i < CONNECTIONS; i++) {
        games[i] = user_log_in(world->server, "filler", COFFER_GAME);
    }
    for (int64_t number = first; number < end;) {
        for (User *game = games; game < games + CONNECTIONS; game++) {
            user_succeed_in_all(game);
            for (int asked = 0; asked < EACH_AT_ONCE && number < end; asked++) {
                ask(game->client, number++);
            }
            user_poll(game);
        }
        user_poll(&world->game);
    }
    for (size_t i = 0; i < CONNECTIONS; i++) {
        user_await_pending(&games[i], 0);
        REQUIRE(games[i].refusals == 0);
        user_leave(&games[i]);
    }
}

static void make_player(CofferClient *game, int64_t number) {
    Name name = name_of_player(number);
    coffer_add(game, coffer_player(name.text), "coin", 1);
}

void fill_with_players(World *world, int64_t first, int64_t end) {
    fill(world, make_player, first, end);
}

static void make_pile(CofferClient *game, int64_t number) {
    (void)number;
    coffer_make_pile(game, "coin", 1, 0, true);
}

void fill_with_piles(World *world, int64_t count) {
    fill(world, make_pile, 0, count);
}

static void allow_guild_chest(CofferClient *game, int64_t number) {
    Name name = name_of_player(number);
    coffer_allow_chest(game, GUILD_CHEST, name.text, 0);
}

void fill_with_rights(World *world, int64_t count) {
    User *game = &world->game;
    user_succeed(game, coffer_create_chest(game->client, GUILD_CHEST, NULL, 1, false));
    fill(world, allow_guild_chest, 0, count);
}

void make_large_chests(User *game, int64_t count) {
    for (int64_t number = 0; number < count; number++) {
        Name name = numbered("large", number);
        coffer_create_chest(game->client, name.text, NULL, LARGE_CHEST_SLOTS, false);
    }
    user_succeed_in_all(game);
}

CofferRequest ask_to_fill_large_chests(User *game, int64_t count) {
    coffer_begin_batch(game->client);
    for (int64_t number = 0; number < count; number++) {
        Name name = numbered("large", number);
        coffer_add(game->client, coffer_chest(name.text), "sword", LARGE_CHEST_SLOTS);
    }
    return coffer_send_batch(game->client);
}

char *import_with_junk(size_t zeros) {
    Buffer text = {0};
    buffer_printf(&text, "{\"slots\": [{\"id\": \"coin\", \"count\": 1}], \"junk\": [0");
    for (size_t i = 1; i < zeros; i++) {
        buffer_append(&text, slice_of(",0"));
    }
    buffer_printf(&text, "]}");
    return buffer_text(&text);
}
