#include "play.h"

#include "actors.h"

#include <stdio.h>

enum { PENDING_MAX = 12, ORDERS = 4 };

// Each pace is the mean time between two such acts.
typedef struct {
    int hop_ms;
    int player_ms;
    int game_ms;
    Errand *orders[ORDERS]; // keyed, and sent by every game that comes upon them
} Play;

static Play play;

void play_start(void) {
    play = (Play){0};
    play.hop_ms = between(1500, 8000);
    play.player_ms = between(60, 500);
    play.game_ms = between(100, 700);
}

static void move_units(Actor *actor) {
    CofferClient *client = actor->client;
    int64_t chest = coffer_find_chest(client, CHEST);
    if (chest < 0) {
        actor_asked(actor, coffer_open(client, CHEST), ASKED_OTHER, NULL);
        return;
    }
    CofferSlot own = coffer_main(0);
    CofferSlot stored = coffer_slot(chest, NULL, 0);
    for (int burst = one_in(10) ? PENDING_MAX : 1; burst > 0; burst--) {
        bool deposits = one_in(2);
        Errand *errand = errand_create(deposits ? ERRAND_DEPOSIT : ERRAND_WITHDRAW, actor->player);
        actor_asked(actor,
                    coffer_move_some(client, deposits ? own : stored, deposits ? stored : own,
                                     errand->units),
                    ASKED_ERRAND, errand);
    }
}

static CofferRequest send_errand(CofferClient *client, const Errand *errand) {
    const char *name = PLAYER_NAMES[errand->player];
    if (errand->has_key) {
        char key[32];
        snprintf(key, sizeof key, "order-%" PRId64, errand->units);
        coffer_with_key(client, key);
    }
    if (errand->kind == ERRAND_ADD) {
        return coffer_add_exact(client, coffer_player(name), ITEM, errand->units);
    }
    if (errand->kind == ERRAND_MAIL) {
        return coffer_mail_new(client, name, NULL, ITEM, errand->units);
    }
    CofferOwner giver = coffer_player(PLAYER_NAMES[errand_giver(errand)]);
    CofferOwner taker = errand->kind == ERRAND_GIFT ? coffer_player(name) : coffer_chest(CHEST);
    return coffer_transfer_some(client, coffer_by_slot(giver, NULL, 0), coffer_all_of(taker),
                                errand->units);
}

static void run_game(Actor *game) {
    int player = between(0, PLAYERS - 1);
    if (one_in(10)) {
        actor_asked(game, coffer_follow(game->client, coffer_player(PLAYER_NAMES[player])),
                    ASKED_OTHER, NULL);
        return;
    }
    Errand **order = one_in(2) ? &play.orders[between(0, ORDERS - 1)] : NULL;
    Errand *errand = order && !one_in(3) ? *order : NULL;
    if (errand == NULL) {
        errand = errand_create((ErrandKind)between(ERRAND_ADD, ERRAND_CONFISCATE), player);
    }
    if (order) {
        errand->has_key = true;
        *order = errand;
    }
    actor_asked(game, send_errand(game->client, errand), ASKED_ERRAND, errand);
}

static void act(Actor *actor) {
    bool is_game = actor->player == THE_GAME;
    if (one_in(actor->has_connected ? 15000 : 40000)) {
        actor_cut_link(actor);
    } else if (!is_game && one_in(actor->has_connected ? 10000 : 40000)) {
        actor->is_logging_out = true;
        coffer_disconnect(actor->client);
    } else if (actor->has_connected && one_in(is_game ? play.game_ms : play.player_ms) &&
               coffer_pending(actor->client) < PENDING_MAX) {
        if (is_game) {
            run_game(actor);
        } else {
            move_units(actor);
        }
    }
}

void play_step(void) {
    bool has_game[WORLDS] = {false};
    Actor *actor = NULL;
    for (size_t i = 0; (actor = actor_at(i)); i++) {
        has_game[actor->world] |= actor->player == THE_GAME;
        act(actor);
    }
    for (int world = 0; world < WORLDS; world++) {
        if (!has_game[world]) {
            actor_start(THE_GAME, world);
        }
    }
    // The old login is left running.
    if (one_in(play.hop_ms / PLAYERS)) {
        int player = between(0, PLAYERS - 1);
        actor_start(player, between(0, WORLDS - 1));
    }
}
