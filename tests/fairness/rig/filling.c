#include "filling.h"

#include <inttypes.h>
#include <stdio.h>

enum { IN_FLIGHT = 4096, LARGE_CHEST_SLOTS = 4096 };

static Name numbered(const char *kind, int64_t number) {
    Name name;
    snprintf(name.text, sizeof name.text, "%s.%07" PRId64, kind, number);
    return name;
}

Name name_of_player(int64_t number) {
    return numbered("player", number);
}

// libcoffer keeps only so many requests without an answer.
static void make_room(User *game) {
    if (coffer_pending(game->client) >= IN_FLIGHT) {
        user_succeed_in_all(game);
    }
}

// A connection's requests wait for one load at a time, so several share the work.
void fill_with_players(World *world, int64_t first, int64_t end) {
    enum { CONNECTIONS = 32, EACH_AT_ONCE = 128 };
    User games[CONNECTIONS];
    for (size_t i = 0; i < CONNECTIONS; i++) {
        games[i] = user_log_in(world->server, "filler", COFFER_GAME);
    }
    for (int64_t number = first; number < end;) {
        for (User *game = games; game < games + CONNECTIONS; game++) {
            user_succeed_in_all(game);
            for (int asked = 0; asked < EACH_AT_ONCE && number < end; asked++) {
                Name name = name_of_player(number++);
                coffer_add(game->client, coffer_player(name.text), "coin", 1);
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

void fill_with_piles(User *game, int64_t count) {
    for (int64_t made = 0; made < count; made++) {
        coffer_make_pile(game->client, "coin", 1, 0, true);
        make_room(game);
    }
    user_succeed_in_all(game);
}

void fill_with_rights(User *game, const char *chest, int64_t count) {
    coffer_create_chest(game->client, chest, NULL, 1, false);
    for (int64_t number = 0; number < count; number++) {
        Name name = name_of_player(number);
        coffer_allow_chest(game->client, chest, name.text, 0);
        make_room(game);
    }
    user_succeed_in_all(game);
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
