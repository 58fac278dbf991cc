#include "stage/stage.h"

#include "language/statement.h"

#include <string.h>

enum { POLL_ALL_MS = 20 };

Actor *stage_actor(Stage *stage, const char *name) {
    Actor *actor = map_get(&stage->actors, slice_of(name));
    if (actor == NULL) {
        actor = NEW(Actor);
        *actor = (Actor){.stage = stage, .name = alloc_text(name)};
        actor->role = strcmp(name, GAME_ACTOR) == 0 ? COFFER_GAME : COFFER_PLAYER;
        map_put(&stage->actors, slice_of(name), actor);
    }
    return actor;
}

void stage_free(Stage *stage) {
    map_clear(&stage->actors, actor_destroy);
    map_clear(&stage->pinned, free);
    private_server_destroy(stage->server);
    free(stage->poll_set.files.at);
    buffer_free(&stage->output);
    buffer_free(&stage->failure);
}

void stage_turn(Stage *stage) {
    int64_t now_ms = steady_ms();
    bool are_all_due = now_ms - stage->polled_all_ms >= POLL_ALL_MS;
    stage->polled_all_ms = are_all_due ? now_ms : stage->polled_all_ms;
    MAP_EACH (entry, stage->actors) {
        Actor *actor = map_value(entry);
        if (are_all_due || actor->is_due || actor->older.count) {
            actor_poll(actor);
        }
        if (actor->proxy) {
            proxy_forward(actor->proxy);
        }
    }
    if (stage->server) {
        private_server_listen(stage->server);
    }
}

bool stage_sleep(Stage *stage, int file) {
    PollSet *set = &stage->poll_set;
    set->files.count = 0;
    set->until_ms = stage->polled_all_ms + POLL_ALL_MS;
    poll_set_file(set, file);
    MAP_EACH (entry, stage->actors) {
        const Actor *actor = map_value(entry);
        poll_set_file(set, actor->client ? (int)coffer_socket(actor->client) : -1);
    }
    MAP_EACH (entry, stage->actors) {
        const Actor *actor = map_value(entry);
        if (actor->proxy) {
            proxy_watch(actor->proxy, set);
        }
    }
    poll_set_file(set, stage->server ? stage->server->log : -1);
    poll_set_sleep(set);
    size_t index = 1;
    MAP_EACH (entry, stage->actors) {
        ((Actor *)map_value(entry))->is_due |= set->files.at[index++].revents != 0;
    }
    return set->files.at[0].revents != 0;
}

bool stage_fail(Stage *stage, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&stage->failure, format, arguments);
    va_end(arguments);
    buffer_printf(&stage->failure, "\n");
    return false;
}

bool stage_compare(Stage *stage, const char *expected, const char *found) {
    return strcmp(expected, found) == 0 ||
           stage_fail(stage, "expected: %s\nfound:    %s", expected, found);
}

bool stage_wait(Stage *stage, bool (*is_done)(const void *), const void *context,
                const char *what) {
    int64_t deadline_ms = steady_ms() + PATIENCE_MS + (int64_t)POLL_ALL_MS * 10;
    const PrivateServer *server = stage->server;
    for (stage_turn(stage); !is_done(context); stage_turn(stage)) {
        if (is_interrupted()) {
            return stage_fail(stage, "interrupted");
        }
        if (server && server->process == 0 && !server->is_told_to_end) {
            return stage_fail(stage, "the server ended by itself");
        }
        if (steady_ms() > deadline_ms) {
            return stage_fail(stage, "waited %d s for %s", PATIENCE_MS / 1000, what);
        }
        stage_sleep(stage, -1);
    }
    return true;
}

static bool is_answered(const void *actor) {
    return ((const Actor *)actor)->awaited.has_come;
}

bool stage_wait_for_answer(Actor *actor) {
    actor_poll(actor); // a request that cannot be sent is answered at once
    bool has_come = is_answered(actor);
    if (!has_come && actor_is_cut_off(actor)) {
        stage_fail(actor->stage,
                   "%s is cut off from the server, so no answer can come; a request can end in &",
                   actor->name);
    } else {
        has_come = has_come || stage_wait(actor->stage, is_answered, actor, "an answer");
    }
    actor->awaited.request = 0;
    return has_come;
}

static bool has_login_ended(const void *actor) {
    CofferState state = coffer_state(((const Actor *)actor)->client);
    return state == COFFER_READY || state == COFFER_OFFLINE;
}

bool stage_wait_for_login(Actor *actor) {
    return has_login_ended(actor) ||
           stage_wait(actor->stage, has_login_ended, actor, "a connection");
}

bool stage_barrier(Actor *actor) {
    // A reload, or the end of a session, refuses a barrier before the client has caught up.
    for (bool has_passed = actor->is_composing;
         !has_passed && actor_is_online(actor) && !actor_is_cut_off(actor);) {
        if (!stage_wait_for_login(actor)) {
            return false;
        }
        actor->awaited = (Awaited){.request = coffer_sync(actor->client)};
        if (!stage_wait_for_answer(actor)) {
            return false;
        }
        has_passed =
            actor->awaited.reason == COFFER_OK && coffer_state(actor->client) == COFFER_READY;
    }
    return true;
}

bool stage_log_in(Actor *actor, CofferRole role) {
    Stage *stage = actor->stage;
    CofferReason reason = actor_connect(actor, role);
    if (reason == COFFER_NOT_ALLOWED) {
        return stage_fail(stage, "%s has no ticket; give --dev or --secret-file", actor->name);
    }
    if (reason == COFFER_OK && !stage_wait_for_login(actor)) {
        return false;
    }
    if (reason == COFFER_OK && actor_is_online(actor)) {
        return true;
    }
    if (reason) {
        actor->ended = reason;
    }
    return stage_fail(stage, "cannot log in at %s: %s (%s)", stage->access.address,
                      actor->ended_cause ? actor->ended_cause : coffer_reason_text(actor->ended),
                      coffer_reason_name(actor->ended));
}

static Actor *ready_game(Actor *game) {
    bool is_there =
        stage_barrier(game) && (actor_is_online(game) || stage_log_in(game, game->role));
    return is_there ? game : NULL;
}

Actor *stage_game(Stage *stage) {
    Actor *game = stage_actor(stage, GAME_ACTOR);
    return game->is_composing ? stage_onlooker(stage) : ready_game(game);
}

Actor *stage_onlooker(Stage *stage) {
    Actor *onlooker = stage_actor(stage, "the game's onlooker");
    onlooker->role = COFFER_GAME;
    return ready_game(onlooker);
}
