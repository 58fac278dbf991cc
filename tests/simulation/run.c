#include "run.h"

#include "actor.h"
#include "disk.h"
#include "rogue.h"
#include "server.h"
#include "timekeeping.h"

enum {
    STORM_STEPS = 4000,
    LONGEST_STEP_MS = 8,
    HEALING_STEPS_MAX = 50000,
    FEW_KEYS = 30,
    HOUR_MS = 60 * 60 * 1000,
    ROGUE_PLAYER = FIRST_STRANGER - 1,
};

// Two names have two devices each, whose logins fight.
static const int CAST[] = {0, 0, 1, 1, 2, 3, NOBODY, NOBODY};

enum { ACTORS = COUNT_OF(CAST), GAME_ACTOR = ACTORS - 1, PLAYER_ACTORS = ACTORS - 2 };

static void cut_link(World *world) {
    network_cut_one(world->network);
}

static void stall_link(World *world) {
    network_stall_one(world->network);
}

static void crash(World *world) {
    server_crash(world->server);
}

// Few crashes that strike at random lose a roll.
static void crash_on_roll(World *world) {
    if (judge_awaits_roll(world->judge, one_in(&world->random, 4))) {
        server_crash(world->server);
    }
}

static void shut_down(World *world) {
    server_stop(world->server);
}

static void change_catalog(World *world) {
    server_edit_catalog(world->server);
    if (one_in(&world->random, 2)) {
        server_reload(world->server); // or else the game asks for it, or a restart finds it
    }
}

// Long enough for rights, tickets and short sessions to end, and idle entries to go.
static void let_time_pass(World *world) {
    world->now_ms += IDLE_MS_MAX + 1;
}

// About as long as a key lasts, and longer than any session.
static void let_weeks_pass(World *world) {
    world->now_ms += random_between(&world->random, 13 * 24, 15 * 24) * HOUR_MS;
}

static void step_wall_clock(World *world) {
    Random *random = &world->random;
    int64_t seconds = random_between(random, 1, 30);
    int64_t sizes_ms[] = {seconds * 1000, seconds * 60 * 1000, FORTY_DAYS_MS};
    int64_t step_ms = RANDOM_OF(random, sizes_ms);
    step_ms = one_in(random, 2) ? step_ms : -step_ms;
    world->coverage->seen[step_ms > 0 ? SEEN_WALL_AHEAD : SEEN_WALL_BACK]++;
    if (one_in(random, 2)) {
        world->glitch_ms = step_ms;
        world->glitch_ends_ms = world->now_ms + random_between(random, LONGEST_STEP_MS + 1, 200);
        world->coverage->seen[SEEN_WALL_GLITCH]++;
        trace("the wall clock steps by %" PRId64 " ms, for a moment", step_ms);
    } else {
        world->wall_error_ms += step_ms;
        trace("the wall clock steps by %" PRId64 " ms", step_ms);
    }
}

static const struct {
    int64_t usual_odds; // in each step
    void (*strike)(World *world);
} FAULTS[] = {
    {150, cut_link},        {300, stall_link},      {1500, crash},
    {5000, shut_down},      {600, change_catalog},  {2500, let_time_pass},
    {8000, let_weeks_pass}, {700, step_wall_clock}, {25, crash_on_roll},
};

typedef struct {
    World world;
    int64_t fault_odds[COUNT_OF(FAULTS)];
    Actor *actors[ACTORS];
    Rogue *rogues[2];
} Run;

// Each seed leaves some faults out and makes others frequent.
static int64_t vary_odds(Random *random, int64_t usual) {
    int64_t choices[] = {0, usual / 3, usual, usual, usual * 2};
    return RANDOM_OF(random, choices);
}

static void choose_weather(Run *run) {
    static const int64_t LONGEST_MS[] = {0, 5, 15, 50};
    Random *random = &run->world.random;
    Weather *weather = &run->world.weather;
    weather->longest_delay_ms = RANDOM_OF(random, LONGEST_MS);
    weather->longest_job_ms = RANDOM_OF(random, LONGEST_MS);
    weather->stalled_job_odds = vary_odds(random, 400);
    weather->failed_read_odds = vary_odds(random, 30);
    weather->failed_commit_odds = vary_odds(random, 900);
    weather->long_downtime_odds = vary_odds(random, 4);
    weather->oddity_odds = random_between(random, 2, 6);
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        run->fault_odds[i] = vary_odds(random, FAULTS[i].usual_odds);
    }
}

static EngineSettings choose_settings(Random *random) {
    static const int64_t RATES[] = {0, 0, 40, 200};
    static const int64_t INTERVALS_MS[] = {0, 0, 700, 10000};
    static const int64_t LIVES_MS[] = {6000, 100000, 86400000, 86400000};
    static const int64_t EVENT_LIMITS[] = {5, 30, 200, EVENTS_KEPT_MAX};
    static const int64_t LEDGER_AGES_MS[] = {0, 0, 0, 1500, 100000};
    static const int64_t LEDGER_SIZES[] = {0, 0, 0, 2000, 20000};
    EngineSettings settings = {.log_level = LOG_INFO, .has_test_clock = true};
    settings.rate_limit = RANDOM_OF(random, RATES);
    settings.snapshot_ms = RANDOM_OF(random, INTERVALS_MS);
    settings.session_ms = RANDOM_OF(random, LIVES_MS);
    settings.max_clients = one_in(random, 6) ? FIRST_STRANGER : CLIENTS_MAX;
    settings.max_events = RANDOM_OF(random, EVENT_LIMITS);
    settings.max_keys = one_in(random, 4) ? FEW_KEYS : KEYS_KEPT_MAX;
    settings.ledger_ms = RANDOM_OF(random, LEDGER_AGES_MS);
    settings.ledger_bytes = RANDOM_OF(random, LEDGER_SIZES);
    return settings;
}

static void set_up(Run *run) {
    World *world = &run->world;
    choose_weather(run);
    world->timed.spoils = one_in(&world->random, 4);
    world->timed.crafts = one_in(&world->random, 4);
    random_fill(&world->random, (uint8_t *)&world->order_seed, sizeof world->order_seed);
    EngineSettings settings = choose_settings(&world->random);
    world->judge = judge_create(world->coverage,
                                (Terms){settings.session_ms, settings.max_clients,
                                        settings.max_events, settings.max_keys, settings.ledger_ms,
                                        settings.ledger_bytes, settings.rate_limit != 0});
    world->network = network_create(world);
    world->disk = disk_create(world);
    world->server = server_create(world, settings);
    for (size_t i = 0; i < ACTORS; i++) {
        run->actors[i] = actor_create(world, CAST[i]);
        if (i > 0 && CAST[i] != NOBODY && CAST[i] == CAST[i - 1]) {
            run->actors[i]->rival = run->actors[i - 1];
            run->actors[i - 1]->rival = run->actors[i];
        }
    }
    if (one_in(&world->random, 2)) {
        greed_seize(run->actors[random_below(&world->random, PLAYER_ACTORS)]);
    }
    run->rogues[0] = rogue_create(world, ROGUE_PLAYER);
    run->rogues[1] = rogue_create(world, NOBODY);
}

static void tear_down(Run *run) {
    World *world = &run->world;
    for (size_t i = 0; i < ACTORS; i++) {
        actor_destroy(run->actors[i]);
    }
    for (size_t i = 0; i < COUNT_OF(run->rogues); i++) {
        rogue_destroy(run->rogues[i]);
    }
    server_destroy(world->server);
    disk_audit_ledger(world->disk);
    disk_destroy(world->disk);
    network_destroy(world->network);
    judge_destroy(world->judge);
}

static void step(Run *run) {
    World *world = &run->world;
    world->now_ms += random_between(&world->random, 1, LONGEST_STEP_MS);
    report_set_time(world->now_ms);
    for (size_t i = 0; i < ACTORS; i++) {
        actor_tick(run->actors[i]);
    }
    server_begin_step(world->server);
    network_deliver(world->network);
    server_end_step(world->server);
}

static void storm(Run *run) {
    for (int steps = 0; steps < STORM_STEPS; steps++) {
        step(run);
        for (size_t i = 0; i < ACTORS; i++) {
            actor_play(run->actors[i]);
        }
        for (size_t i = 0; i < COUNT_OF(run->rogues); i++) {
            rogue_play(run->rogues[i]);
        }
        for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
            if (one_in(&run->world.random, run->fault_odds[i])) {
                FAULTS[i].strike(&run->world);
            }
        }
    }
}

static bool is_settled(const Run *run) {
    const World *world = &run->world;
    bool is_quiet = server_is_running(world->server) && network_is_quiet(world->network) &&
                    disk_is_idle(world->disk);
    for (size_t i = 0; i < ACTORS; i++) {
        is_quiet &= actor_is_settled(run->actors[i]);
    }
    return is_quiet;
}

// Runs until all has been quiet for longer than the server's tick. It ends on a tick, since a game
// session, and the rights tied to it, may end by age at any time.
static void let_settle(Run *run) {
    for (int steps = 0, quiet_steps = 0; quiet_steps <= ENGINE_TICK_MS; steps++) {
        CHECK("convergence", steps < HEALING_STEPS_MAX, "the world does not settle");
        for (size_t i = 0; i < ACTORS; i++) {
            actor_come_back(run->actors[i]);
        }
        run->world.now_ms += quiet_steps == ENGINE_TICK_MS ? ENGINE_TICK_MS : 0;
        step(run);
        quiet_steps = is_settled(run) ? quiet_steps + 1 : 0;
    }
}

static void demand_agreement(Run *run) {
    for (size_t i = 0; i < ACTORS; i++) {
        Actor *actor = run->actors[i];
        actor_check_converged(actor);
        actor_await(actor, (Awaited){coffer_verify(actor->client), .verifies = true});
    }
    Actor *game = run->actors[GAME_ACTOR];
    for (int holder = 0; holder < FIRST_PILE; holder++) {
        CofferOwner owner = {holder >= PLAYERS, HOLDER_NAMES[holder]};
        actor_await(game, (Awaited){coffer_inspect(game->client, owner)});
    }
    let_settle(run);
}

// No erased player may be named. And a record that the index has lost shows in the last search.
static void search_everything(Actor *game) {
    for (int player = 0; player < PLAYERS; player++) {
        CofferSearch search = {.owner = coffer_player(HOLDER_NAMES[player])};
        actor_await(game, (Awaited){coffer_history(game->client, &search)});
        actor_await(game, (Awaited){coffer_list_letters(game->client, HOLDER_NAMES[player])});
    }
    actor_await(game, (Awaited){coffer_history(game->client, &(CofferSearch){0})});
}

static void heal(Run *run) {
    World *world = &run->world;
    trace("the faults end");
    world->weather = (Weather){.longest_delay_ms = 5, .longest_job_ms = 5};
    for (size_t i = 0; i < COUNT_OF(run->rogues); i++) {
        rogue_leave(run->rogues[i]);
    }
    let_settle(run);
    // No timed right lasts longer, and no pile but a placeholder's.
    world->now_ms += MAX_OF(LONGEST_RIGHT_SECONDS * 1000, UNSAVED_MS_MAX);
    let_settle(run);
    demand_agreement(run);

    // Once more, from nothing but the disk.
    crash(world);
    let_settle(run);
    judge_expect_clean_up(world->judge);
    search_everything(run->actors[GAME_ACTOR]);
    demand_agreement(run);
    judge_final_ground(world->judge);
    judge_final_mailings(world->judge);
    judge_final_letters(world->judge);
}

void run_seed(uint64_t seed, Coverage *coverage) {
    Run run = {.world = {.random = {seed}, .coverage = coverage}};
    set_up(&run);
    storm(&run);
    heal(&run);
    tear_down(&run);
}
