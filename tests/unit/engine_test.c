// The engine with a feature of this test's own, and an actor that has no connection.
#include "cmocka_all.h"
#include "crafting/requests.h"
#include "dispatch/decoding.h"
#include "dispatch/handling.h"
#include "dispatch/running.h"
#include "documents/timers.h"
#include "ground/piles.h"
#include "items/requests.h"
#include "random.h"
#include "sqlite/sqlite_store.h"
#include "test_server.h"
#include "wiring/features.h"

static const char CATALOG[] = "{\"items\": [{\"id\": 1, \"key\": \"wood\", \"max_stack\": 99},"
                              "{\"id\": 2, \"key\": \"gold\", \"max_stack\": 99}],"
                              "\"recipes\": [{\"key\": \"mint\", \"inputs\": {\"wood\": 1},"
                              "\"outputs\": {\"gold\": 2}}]}";
enum { WOOD = 1, GOLD = 2, HOUR_MS = 3600 * 1000 };

static struct {
    char *folder;
    Store *store;
    LIST(StoreJob *) jobs;
    Stats stats;
    Now now;
    Engine *engine;
    Actor game;
    Buffer log;
    Buffer fired; // the timers' names, with spaces between
    bool refuses_timers;
    void (*bug)(Request *request); // runs after each of the items feature's handlers
} world;

static Owner *owner(const char *chest) {
    return owner_find(world.engine, chest_named(slice_of(chest)));
}

static SlotRef first_slot(const char *chest) {
    return (SlotRef){owner(chest)->inventory->containers.at[0], 0};
}

static void note_fired(Request *request, const Effect *effect) {
    (void)request;
    buffer_printf(&world.fired, "%s ", (const char *)effect->subject);
}

static Reason fire(Request *request, Slice name) {
    assert_int_equal(request->actor->role, ACTOR_SERVER);
    if (world.bug) {
        world.bug(request);
    }
    request_later(request, (Effect){note_fired, .subject = name.data});
    return world.refuses_timers ? REASON_NO_ROOM : REASON_OK;
}

static const TimerType ALARM = {{'z', is_name}, "alarm", 0, fire};

static Reason run_with_bug(Request *request) {
    const RequestHandler *handler = request->operation.type == SECTION_CRAFT_IN
                                        ? CRAFTING_FEATURE.requests
                                        : ITEMS_FEATURE.requests;
    while (handler->type != request->operation.type) {
        handler++;
    }
    Reason reason = handler->run(request);
    if (!reason && world.bug) {
        world.bug(request);
    }
    return reason;
}

// Coffer's features, with this one in place of the items and crafting features.
static Features features(void) {
    static const TimerType *const TIMERS[] = {&ALARM, NULL};
    static const RequestHandler REQUESTS[] = {{SECTION_ADD, run_with_bug},
                                              {SECTION_REMOVE, run_with_bug},
                                              {SECTION_TRANSFER, run_with_bug},
                                              {SECTION_CRAFT_IN, run_with_bug},
                                              {0}};
    static const Feature OWN = {.requests = REQUESTS, .timers = TIMERS};
    static const Feature NOTHING = {0};
    static const Feature *table[64];
    for (size_t i = 0; ALL_FEATURES[i]; i++) {
        table[i] = ALL_FEATURES[i] == &ITEMS_FEATURE ? &OWN : ALL_FEATURES[i];
        table[i] = ALL_FEATURES[i] == &CRAFTING_FEATURE ? &NOTHING : table[i];
    }
    return table;
}

static void submit(void *context, StoreJob *job) {
    (void)context;
    LIST_ADD(world.jobs, job);
}

static void log_line(void *context, LogLevel level, const char *text) {
    (void)context;
    (void)level;
    buffer_printf(&world.log, "%s\n", text);
}

static void run_jobs(void) {
    engine_flush(world.engine);
    LIST_EACH (i, world.jobs) {
        if (world.jobs.at[i]->kind == JOB_TASK) {
            world.jobs.at[i]->work(world.jobs.at[i]);
        } else {
            world.store->run(world.store, world.jobs.at[i]);
        }
        engine_job_done(world.engine, world.jobs.at[i]);
        engine_flush(world.engine);
    }
    world.jobs.count = 0;
}

static void start_engine(Catalog *catalog) {
    EngineHost host = {.submit = submit, .log = log_line};
    world.engine = engine_create(host, (EngineSettings){.stats = &world.stats}, features(), catalog,
                                 world.now);
    run_jobs();
    assert_int_equal(engine_state(world.engine), ENGINE_SERVING);
}

static void restart(void) {
    start_engine(engine_destroy(world.engine));
}

static void pass_time(int64_t ms) {
    world.now.unix_ms += ms;
    world.now.steady_us += ms * 1000;
    engine_set_time(world.engine, world.now);
    engine_tick(world.engine);
    run_jobs();
}

static void note_woken(void *is_woken) {
    *(bool *)is_woken = true;
}

// Runs the sections as one request of the game's, to its end.
static WireAnswer ask(const Section *const *sections) {
    Buffer body = {0};
    for (; *sections; sections++) {
        wire_put(&body, *sections);
    }
    bool is_woken = true;
    world.game.waiter = (Waiter){&is_woken, note_woken};
    Request request;
    for (bool is_answered = false; !is_answered;) {
        assert_true(is_woken);
        is_woken = false;
        request_init(&request, world.engine, &world.game);
        request_decode(&request, buffer_slice(&body), world.engine->catalog->hash);
        is_answered = request_run(&request);
        request_free(&request);
        run_jobs();
    }
    waiter_drop_scan(&world.game.waiter);
    buffer_free(&body);
    return request.answer;
}

#define ASK(...) ask((const Section *const[]){__VA_ARGS__, NULL})
#define ALL_OF(chest) ((Target){chest_named(slice_of(chest)), .extent = EXTENT_ALL})
#define ADD(chest, id, units) SECTION_OF(ADD, add, ALL_OF(chest), id, .count = (units))
#define TRANSFER(giver, taker) SECTION_OF(TRANSFER, transfer, ALL_OF(giver), .to = ALL_OF(taker))
#define BATCH(count) SECTION_OF(BATCH, batch, .steps = (count))

static int64_t saved_supply(const char *wanted) {
    WireAnswer answer = ASK(SECTION_OF(RECOUNT, recount, .item = slice_of(wanted)));
    assert_int_equal(answer.reason, REASON_OK);
    return answer.value;
}

// The chest `a` has 5 wood, and `b` and `c` are empty.
static int set_up(void **state) {
    (void)state;
    memset(&world, 0, sizeof world);
    world.folder = test_folder_create();
    world.store = sqlite_store_open(world.folder, (Editor){0}, &(Problem){""});
    world.game = (Actor){"shop", ACTOR_GAME};
    start_engine(catalog_parse(&(CatalogFile){"catalog.json", slice_of(CATALOG)}, 1, &(Faults){0}));
    for (const char *name = "abc"; *name; name++) {
        Slice chest = {(const uint8_t *)name, 1};
        assert_int_equal(ASK(SECTION_OF(CREATE_CHEST, create_chest, chest, .slots = 4)).reason,
                         REASON_OK);
    }
    assert_int_equal(ASK(ADD("a", WOOD, 5)).reason, REASON_OK);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    catalog_destroy(engine_destroy(world.engine));
    world.store->close(world.store);
    test_folder_remove(world.folder);
    free(world.folder);
    free(world.jobs.at);
    buffer_free(&world.log);
    buffer_free(&world.fired);
    return 0;
}

static void an_actor_needs_no_connection(void **state) {
    (void)state;
    restart(); // so that it has to wait for loads
    assert_int_equal(ASK(BATCH(2), ADD("b", GOLD, 3), TRANSFER("a", "b")).reason, REASON_OK);
    assert_int_equal(saved_supply("gold"), 3);

    const Section *key = SECTION_OF(KEY, key, .name = slice_of("order"));
    assert_int_equal(ASK(key, ADD("b", GOLD, 1)).reason, REASON_OK);
    assert_int_equal(ASK(key, ADD("b", GOLD, 1)).reason, REASON_OK);
    assert_int_equal(saved_supply("gold"), 4);
}

static void what_is_about_a_connection_is_refused_without_one(void **state) {
    (void)state;
    const Section *requests[] = {
        SECTION_OF(SYNC, sync, .with_hash = true),
        &(Section){.type = SECTION_REFRESH},
        SECTION_OF(LISTEN, listen, .consumer = slice_of("shop")),
        SECTION_OF(FOLLOW, follow, chest_named(slice_of("a")), .handle = 1),
        SECTION_OF(UNFOLLOW, unfollow, .owner = chest_named(slice_of("a"))),
        SECTION_OF(ALLOW, allow, slice_of("a"), slice_of("ann"), .with_session = true),
        SECTION_OF(OPEN, open, .chest = slice_of("a")),
    };
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        assert_int_equal(ASK(requests[i]).reason, REASON_NOT_ALLOWED);
    }
}

static void put_into_c(Request *request, int64_t id) {
    txn_write(request->txn, first_slot("c"),
              (Stack){catalog_item_by_id(world.engine->catalog, id), 1});
}

static void make_one_more_wood(Request *request) {
    put_into_c(request, WOOD);
}

static void make_gold(Request *request) {
    put_into_c(request, GOLD);
}

static void lose_what_arrived(Request *request) {
    txn_write(request->txn, first_slot("b"), (Stack){0});
}

static void turn_what_arrived_into_gold(Request *request) {
    txn_write(request->txn, first_slot("b"),
              (Stack){catalog_item_by_id(world.engine->catalog, GOLD), 5});
}

static void destroy_the_receiver(Request *request) {
    transaction_destroy_owner(request->engine, owner("b"));
}

static void pass_what_arrived_to_c(Request *request) {
    Stack arrived = slot_take(request->txn, first_slot("b"), 5);
    txn_write(request->txn, first_slot("c"), arrived);
}

static void assert_stopped(WireAnswer answer, int64_t step, const char *logged) {
    assert_int_equal(answer.reason, REASON_STORE_FAILED);
    assert_int_equal(answer.value, step);
    assert_non_null(strstr(buffer_text(&world.log), logged));
    assert_int_equal(world.stats.conservation_failures, 1);
    assert_int_equal(txn_read(&CONFIRMED, first_slot("a")).count, 5);
    assert_int_equal(saved_supply("wood"), 5);
    assert_int_equal(saved_supply("gold"), 0);
    world.log.size = 0;
    world.stats.conservation_failures = 0;
}

static void a_move_that_makes_or_loses_units_saves_nothing(void **state) {
    (void)state;
    world.bug = make_one_more_wood;
    assert_stopped(ASK(TRANSFER("a", "b")), 0, "transfer would have made 1 wood");
    world.bug = lose_what_arrived;
    assert_stopped(ASK(TRANSFER("a", "b")), 0, "transfer would have lost 5 wood");
    world.bug = turn_what_arrived_into_gold;
    assert_stopped(ASK(TRANSFER("a", "b")), 0, "without a cause");
    world.bug = destroy_the_receiver;
    assert_stopped(ASK(TRANSFER("a", "b")), 0, "transfer would have lost 5 wood");
    assert_int_equal(world.stats.requests[SECTION_TRANSFER][REASON_STORE_FAILED], 4);

    world.bug = pass_what_arrived_to_c; // wrong, but nothing is lost
    assert_int_equal(ASK(TRANSFER("a", "b")).reason, REASON_OK);
}

static void an_add_makes_only_what_it_names_and_a_remove_nothing(void **state) {
    (void)state;
    world.bug = make_one_more_wood;
    assert_stopped(ASK(ADD("b", WOOD, 2)), 0, "add would have made 3 wood");
    world.bug = make_gold;
    assert_stopped(ASK(ADD("b", WOOD, 2)), 0, "add would have made 1 gold");
    assert_stopped(ASK(SECTION_OF(REMOVE, remove, ALL_OF("a"), WOOD, .count = 1)), 0,
                   "remove would have made 1 gold");
}

static void a_craft_makes_only_its_outputs(void **state) {
    (void)state;
    const Section *mint = SECTION_OF(CRAFT_IN, craft_in, chest_named(slice_of("a")), .times = 2);
    world.bug = make_gold;
    assert_stopped(ASK(mint), 0, "craft_in would have made 5 gold");
    world.bug = NULL;
    assert_int_equal(ASK(mint).reason, REASON_OK);
    assert_int_equal(saved_supply("gold"), 4);
}

static void lose_in_transfers(Request *request) {
    if (request->operation.type == SECTION_TRANSFER) {
        lose_what_arrived(request);
    }
}

static void each_step_of_a_batch_is_checked_by_itself(void **state) {
    (void)state;
    world.bug = lose_in_transfers; // the add would make up for the loss
    assert_stopped(ASK(BATCH(2), ADD("c", WOOD, 5), TRANSFER("a", "b")), 2,
                   "transfer would have lost 5 wood");
    world.bug = pass_what_arrived_to_c;
    const Section *destroy_c =
        SECTION_OF(DESTROY_CHEST, destroy_chest, slice_of("c"), .discard = true);
    assert_stopped(ASK(BATCH(2), destroy_c, TRANSFER("a", "b")), 2,
                   "transfer would have lost 5 wood");
}

static void set_alarm(const char *name, int64_t in_ms) {
    timer_set(world.engine, &ALARM, slice_of(name), world.engine->clock.now_ms + in_ms);
    run_jobs();
}

static void timers_fire_once_and_in_order_across_restarts(void **state) {
    (void)state;
    set_alarm("late", 3000);
    set_alarm("moved", 500);
    set_alarm("early", 1000);
    set_alarm("cancelled", 1500);
    set_alarm("moved", 2000);
    timer_cancel(world.engine, &ALARM, slice_of("cancelled"));
    pass_time(999);
    assert_string_equal(buffer_text(&world.fired), "");
    pass_time(1);
    assert_string_equal(buffer_text(&world.fired), "early ");

    world.now.steady_us += INT64_C(1000) * HOUR_MS; // downtime does not count
    restart();
    pass_time(999);
    assert_string_equal(buffer_text(&world.fired), "early ");
    pass_time(5000);
    restart();
    pass_time(5000);
    assert_string_equal(buffer_text(&world.fired), "early moved late ");
}

static void a_timer_that_is_refused_or_does_not_conserve_is_tried_again(void **state) {
    (void)state;
    set_alarm("stubborn", 0);
    world.refuses_timers = true;
    pass_time(1000);
    world.refuses_timers = false;
    world.bug = make_gold;
    pass_time(1000);
    assert_string_equal(buffer_text(&world.fired), "");
    assert_non_null(strstr(buffer_text(&world.log), "alarm would have made 1 gold"));
    assert_int_equal(saved_supply("gold"), 0);
    world.bug = NULL;
    pass_time(1000);
    assert_string_equal(buffer_text(&world.fired), "stubborn ");
}

static void many_timers_that_are_set_again_and_again_keep_their_order(void **state) {
    enum { TIMERS = 600 };
    (void)state;
    uint64_t random = 1;
    int64_t due_ms[TIMERS];
    for (int i = 0; i < 10 * TIMERS; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i % TIMERS);
        due_ms[i % TIMERS] = world.engine->clock.now_ms + (int64_t)random_below(&random, HOUR_MS);
        timer_set(world.engine, &ALARM, slice_of(name), due_ms[i % TIMERS]);
    }
    pass_time(HOUR_MS);
    assert_true(timers_count(world.engine, &ALARM) > 0); // one tick does only a share
    for (int tick = 0; tick < TIMERS && timers_count(world.engine, &ALARM); tick++) {
        pass_time(ENGINE_TICK_MS);
    }
    int64_t last_ms = 0;
    char *names = buffer_text(&world.fired);
    for (int i = 0; i < TIMERS; i++) {
        assert_true(*names != '\0');
        long timer = strtol(names, &names, 10);
        assert_true(due_ms[timer] >= last_ms);
        last_ms = due_ms[timer];
        due_ms[timer] = -1;
    }
    assert_string_equal(names, " ");
}

static void more_piles_than_the_cache_holds_expire_together(void **state) {
    enum { PILES = 3 * IDLE_ENTRIES_MAX, AT_ONCE = 128 };
    (void)state;
    const Section *batch[AT_ONCE + 2] = {BATCH(AT_ONCE)};
    const Section *pile = SECTION_OF(MAKE_PILE, make_pile, GOLD, .count = 1, .seconds = 10);
    for (int i = 1; i <= AT_ONCE; i++) {
        batch[i] = pile;
    }
    for (int made = 0; made < PILES; made += AT_ONCE) {
        assert_int_equal(ask(batch).reason, REASON_OK);
    }
    restart(); // so that each has to be loaded
    assert_int_equal(timers_count(world.engine, &PILE_EXPIRY), PILES);
    pass_time(10000);
    for (int tick = 0; tick < PILES / 100 && timers_count(world.engine, &PILE_EXPIRY); tick++) {
        pass_time(ENGINE_TICK_MS);
    }
    assert_int_equal(saved_supply("gold"), 0);
}

static void every_request_of_the_schema_has_a_handler(void **state) {
    (void)state;
    int handlers[SECTION_TYPES] = {0};
    FEATURES_EACH (feature, ALL_FEATURES) {
        for (const RequestHandler *handler = (*feature)->requests; handler && handler->run;
             handler++) {
            handlers[handler->type]++;
        }
    }
    for (int type = 0; type < SECTION_TYPES; type++) {
        if (handlers[type] != (request_traits(type) != 0)) {
            fail_msg("server/wiring/features.c must list the feature of %s once",
                     section_name(type));
        }
    }
}

#define ENGINE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(an_actor_needs_no_connection),
        ENGINE_TEST(what_is_about_a_connection_is_refused_without_one),
        ENGINE_TEST(a_move_that_makes_or_loses_units_saves_nothing),
        ENGINE_TEST(an_add_makes_only_what_it_names_and_a_remove_nothing),
        ENGINE_TEST(a_craft_makes_only_its_outputs),
        ENGINE_TEST(each_step_of_a_batch_is_checked_by_itself),
        ENGINE_TEST(timers_fire_once_and_in_order_across_restarts),
        ENGINE_TEST(a_timer_that_is_refused_or_does_not_conserve_is_tried_again),
        ENGINE_TEST(many_timers_that_are_set_again_and_again_keep_their_order),
        ENGINE_TEST(more_piles_than_the_cache_holds_expire_together),
        cmocka_unit_test(every_request_of_the_schema_has_a_handler),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
