// The statements of `coffer test` that work the network and the server. They wait for no
// actor's answers.
#include "os/file.h"
#include "statements/perform.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

// A client finds a restarted server by itself, but only after its timeout.
static void tell_of_restart(Actor *actor) {
    actor->has_missed_restart = proxy_is_cut(actor->proxy);
    if (actor->has_missed_restart || actor->client == NULL) {
        return;
    }
    coffer_reconnect(actor->client);
    actor->is_due = true;
    LIST_EACH (i, actor->older) {
        coffer_reconnect(actor->older.at[i]);
    }
}

static void set_faults(Actor *actor, NetFaults faults) {
    actor->is_due = true;
    stage_turn(actor->stage);
    proxy_set_faults(actor->proxy, faults);
    if (actor->has_missed_restart) {
        tell_of_restart(actor);
    }
}

bool rig_cut(Call *call) {
    set_faults(call->actor, (NetFaults){.is_cut = captures_have(call->given, "cut")});
    return true;
}

static int64_t amount_of(const Call *call, const char *fault) {
    int64_t amount = 0;
    LIST_EACH (i, call->given->numbers) {
        amount =
            strcmp(call->given->keywords.at[i + 1], fault) == 0 ? call_number(call, i) : amount;
    }
    return amount;
}

bool rig_faults(Call *call) {
    set_faults(call->actor, (NetFaults){.loss = amount_of(call, "loss"),
                                        .dup = amount_of(call, "dup"),
                                        .delay = amount_of(call, "delay"),
                                        .jitter = amount_of(call, "jitter")});
    return true;
}

static bool is_down(const void *server) {
    return ((const PrivateServer *)server)->process == 0;
}

static bool halt(Stage *stage, int signal) {
    PrivateServer *server = stage->server;
    if (is_down(server)) {
        return stage_fail(stage, server->is_told_to_end ? "the server is not running"
                                                        : "the server ended by itself");
    }
    private_server_signal(server, signal);
    if (!stage_wait(stage, is_down, server, "the server to end")) {
        return false;
    }
    return signal == SIGKILL || (WIFEXITED(server->status) && WEXITSTATUS(server->status) == 0) ||
           stage_fail(stage, "the server did not stop cleanly");
}

bool rig_halt(Call *call) {
    return halt(call->stage, captures_have(call->given, "kill") ? SIGKILL : SIGTERM);
}

static bool has_start_ended(const void *server) {
    return is_down(server) || ((const PrivateServer *)server)->is_listening;
}

// A catalog that the server refuses is forgotten again.
static bool start(Stage *stage, const char *catalog) {
    PrivateServer *server = stage->server;
    char *before = server->catalog;
    if (catalog) {
        server->catalog = path_beside(stage->path, catalog);
    } else if (before) {
        server->catalog = alloc_text(before);
    }
    Problem problem;
    bool is_up =
        (private_server_start(server, &problem) || stage_fail(stage, "%s", problem.text)) &&
        stage_wait(stage, has_start_ended, server, "the server to start") &&
        (server->is_listening || stage_fail(stage, "the server did not start"));
    server->is_told_to_end = !is_up;
    free(is_up ? before : server->catalog);
    server->catalog = is_up ? server->catalog : before;
    return is_up;
}

bool rig_start(Call *call) {
    Stage *stage = call->stage;
    bool is_refusal_wanted = captures_have(&call->statement->outcome, "refused");
    if (!is_down(stage->server)) {
        return stage_fail(stage, "the server is running; kill or stop it first");
    }
    if (!start(stage, call_name(call, 0))) {
        return is_refusal_wanted && is_down(stage->server);
    }
    stage->has_lost_slots |= call_name(call, 0) != NULL;
    MAP_EACH (entry, stage->actors) {
        tell_of_restart(map_value(entry));
    }
    MAP_EACH (entry, stage->actors) {
        Actor *actor = map_value(entry);
        if (actor_is_online(actor) && !actor_is_cut_off(actor) && !stage_wait_for_login(actor)) {
            return false;
        }
    }
    return !is_refusal_wanted || stage_compare(stage, "refused", "the server started");
}

static bool advance_clock(Call *call, Actor *asker, int64_t seconds) {
    return call_await(call, asker, (Awaited){coffer_advance_clock(asker->client, seconds)});
}

// The second request is answered once all that the first made due has happened.
bool rig_advance(Call *call) {
    Actor *asker = stage_onlooker(call->stage);
    return asker && advance_clock(call, asker, call_number(call, 0)) &&
           advance_clock(call, asker, 0);
}

// rig_open has read it, and `coffer run` uses the catalog that its server has.
bool rig_catalog(Call *call) {
    (void)call;
    return true;
}

static Proxy *proxy_for(const Stage *stage, uint64_t seed, Problem *problem) {
    uint16_t port = private_server_port(stage->server);
    return stage->is_websocket ? stream_proxy_create(port, seed, problem)
                               : datagram_proxy_create(port, seed, problem);
}

bool rig_open(Stage *stage, const Statement *statements, size_t count, uint64_t seed) {
    Problem problem;
    stage->server = private_server_create(stage->is_websocket, &problem);
    if (stage->server == NULL) {
        return stage_fail(stage, "%s", problem.text);
    }
    stage->server->database = stage->database;
    if (!start(stage,
               statements->form == FORM_rig_catalog ? statements->given.names.at[0] : NULL)) {
        return false;
    }
    for (const Statement *statement = statements; statement < statements + count; statement++) {
        if (statement->form != FORM_rig_cut && statement->form != FORM_rig_faults) {
            continue;
        }
        Actor *actor = stage_actor(stage, statement->given.actor);
        uint64_t own_seed = seed << 20 ^ statement->line;
        actor->proxy = actor->proxy ? actor->proxy : proxy_for(stage, own_seed, &problem);
        if (actor->proxy == NULL) {
            return stage_fail(stage, "%s", problem.text);
        }
    }
    return true;
}

static bool audit(Stage *stage) {
    Problem problem;
    return (private_server_audit(stage->server, &problem) ||
            stage_fail(stage, "%s", problem.text)) &&
           stage_wait(stage, is_down, stage->server, "the audit") &&
           (stage->server->status == 0 || stage_fail(stage, "the audit failed"));
}

// A server that crashed unnoticed, cannot stop cleanly, or has left the ledger wrong, fails the
// scenario.
bool rig_close(Stage *stage) {
    MAP_EACH (entry, stage->actors) {
        Actor *actor = map_value(entry);
        if (actor->proxy) {
            proxy_set_faults(actor->proxy, (NetFaults){0});
        }
    }
    return ((is_down(stage->server) && stage->server->is_told_to_end) || halt(stage, SIGTERM)) &&
           audit(stage);
}
