#include "story.h"

#include "actors.h"
#include "custody.h"
#include "nodes.h"
#include "play.h"

enum {
    WARM_UP_MS = 3000,
    PLAY_MS = 45000,
    OUTAGE_MS_MAX = 16000,
    RECOVERY_MS_MAX = 45000,
    WALL_STEP_MS = 5000, // the mean time between two
    QUIET_MS = 1500,     // for what is still on its way when nobody waits for an answer
};

static void pass_a_millisecond(void) {
    run.now_ms++;
    nodes_step();
    actors_step();
}

static void strike(void) {
    int node = between(0, NODES - 1);
    int for_ms = one_in(2) ? between(50, 2000) : between(8000, OUTAGE_MS_MAX);
    run.struck_ms = run.now_ms;
    switch (between(0, 7)) {
    case 0:
    case 1:
        node_crash(node, for_ms);
        break;
    case 2:
        node_freeze(node, for_ms, false);
        break;
    case 3:
        node_freeze(node, between(9000, OUTAGE_MS_MAX), true);
        break;
    case 4:
        node_stop(node, for_ms);
        break;
    case 5:
        trace("the store goes away for %d ms", for_ms);
        database_go_away(for_ms);
        break;
    default:
        database_fail_commit(node % WORLDS);
    }
}

// It does not count as a fault: every deadline holds through it.
static void step_a_wall_clock(void) {
    int seconds = between(1, 30);
    int sizes[] = {seconds, seconds * 60, WALL_ERROR_DAYS_MAX * DAY_SECONDS};
    int64_t error_ms = sizes[between(0, COUNT_OF(sizes) - 1)] * INT64_C(1000);
    error_ms = one_in(2) ? error_ms : -error_ms;
    int for_ms = one_in(2) ? between(1, 200) : 0;
    node_set_wall_clock(between(0, NODES - 1), error_ms, for_ms);
}

// `fault_ms` is the mean time between faults, or 0 for none.
static void play_for(int duration_ms, int fault_ms) {
    for (int i = 0; i < duration_ms; i++) {
        if (fault_ms && one_in(fault_ms)) {
            strike();
        }
        if (one_in(WALL_STEP_MS)) {
            step_a_wall_clock();
        }
        play_step();
        pass_a_millisecond();
    }
}

static const Actor *find_unsettled(void) {
    const Actor *actor = NULL;
    for (size_t i = 0; (actor = actor_at(i)); i++) {
        if (!actor_is_ready(actor) || map_count(&actor->asked) || actor->link->down.is_closed) {
            break;
        }
    }
    return actor;
}

static void run_until_quiet(void) {
    int64_t deadline_ms = run.now_ms + RECOVERY_MS_MAX;
    for (int64_t busy_ms = run.now_ms; run.now_ms - busy_ms < QUIET_MS; pass_a_millisecond()) {
        const Actor *unsettled = find_unsettled();
        busy_ms = unsettled || !is_calm_since(run.now_ms) ? run.now_ms : busy_ms;
        EXPECT(busy_ms < deadline_ms, "liveness", "%s is still waiting",
               unsettled ? WORLD_NAMES[unsettled->world] : "a node");
    }
}

static void question_survivors(void) {
    Actor *actor = NULL;
    for (size_t i = 0; (actor = actor_at(i)); i++) {
        actor_asked(actor, coffer_verify(actor->client), ASKED_VERIFY, NULL);
        if (actor->player == THE_GAME) {
            actor_asked(actor, coffer_supply(actor->client, ITEM), ASKED_SUPPLY, NULL);
        } else {
            EXPECT(actor == books_latest_login(actor->player), "winner",
                   "an older login of %s goes on in %s", PLAYER_NAMES[actor->player],
                   WORLD_NAMES[actor->world]);
        }
    }
}

uint64_t story_run(uint64_t seed, Canary canary, bool is_traced) {
    static const int FAULT_MS[] = {0, 12000, 12000, 4000};
    run = (Run){seed, canary, is_traced, .chance = seed * UINT64_C(0x9e3779b97f4a7c15)};
    int fault_ms = FAULT_MS[between(0, COUNT_OF(FAULT_MS) - 1)];
    nodes_start();
    play_start();
    play_for(WARM_UP_MS, 0);
    play_for(PLAY_MS, fault_ms);
    // A lull, in which nodes let go of what has lain idle.
    if (one_in(6)) {
        for (int i = 0; i < IDLE_MS_MAX; i++) {
            pass_a_millisecond();
        }
        play_for(WARM_UP_MS, 0);
    }
    nodes_stop_failing();
    database_stop_failing();
    run_until_quiet();
    question_survivors();
    run_until_quiet();
    books_balance();

    actors_free();
    nodes_free();
    network_free();
    database_free();
    custody_free();
    books_free();
    return run.fingerprint;
}
