// The feed of an inventory.
#include "documents/world_clock.h"
#include "feed_host.h"
#include "memory_world.h"
#include "random.h"

static Link *follow(OwnerName owner) {
    Link *link = link_open((FeedWanted){FEED_INVENTORY, .owner = owner});
    host_tick(1);
    return link;
}

static void assert_is_current(const Link *link, OwnerName owner) {
    Buffer inspected = {0};
    host_ask((const Section *const[]){SECTION_OF(INSPECT, inspect, .owner = owner), NULL},
             &inspected);
    assert_true(link->messages.count > 0);
    assert_true(slice_equal(buffer_slice(&inspected),
                            buffer_slice(&link->messages.at[link->messages.count - 1])));
    buffer_free(&inspected);
}

// How many messages come by the next tick.
static size_t count_next(const Link *link) {
    size_t before = link->messages.count;
    host_settle();
    host_tick(1);
    return link->messages.count - before;
}

static void it_starts_whole_and_merges_changes(void **state) {
    (void)state;
    ASK(ADD(CHEST("a"), WOOD, 5));
    host_settle();
    host_restart(); // so that it has to load the chest
    Link *link = follow(CHEST("a"));
    assert_int_equal(link->messages.count, 1);
    assert_is_current(link, CHEST("a"));

    ASK(ADD(CHEST("b"), WOOD, 1));
    assert_int_equal(count_next(link), 0);
    for (int i = 0; i < 10; i++) {
        ASK(ADD(CHEST("a"), GOLD, 1));
        host_settle();
    }
    assert_int_equal(count_next(link), 1);
    assert_is_current(link, CHEST("a"));
}

static void nothing_unsaved_is_shown(void **state) {
    (void)state;
    Link *link = follow(CHEST("a"));
    host.holds_commits = true;
    ASK(ADD(CHEST("a"), WOOD, 5));
    host_tick(3);
    assert_int_equal(link->messages.count, 1);
    host.holds_commits = false;
    host_settle();
    assert_int_equal(link->messages.count, 2);
}

static void an_owner_that_is_absent_is_refused(void **state) {
    (void)state;
    assert_int_equal(follow(CHEST("none"))->closed, REASON_NO_SUCH_CHEST);
    assert_int_equal(follow(PLAYER("a"))->refusal, REASON_NO_SUCH_PLAYER);
    assert_int_equal(follow(PLAYER(""))->refusal, REASON_BAD_NAME);
    host.fails_reads = true;
    assert_int_equal(follow(CHEST("other"))->refusal, REASON_LOAD_FAILED);
    assert_int_equal(host_gauge("streams"), 0);
}

static void rights_mail_and_reloads_count_as_changes(void **state) {
    (void)state;
    ASK(ADD(PLAYER("ann"), WOOD, 1));
    Link *chest = follow(CHEST("a"));
    Link *ann = follow(PLAYER("ann"));
    ASK(SECTION_OF(ALLOW, allow, slice_of("a"), slice_of("ann"), .seconds = 10));
    assert_int_equal(count_next(chest), 1);
    host_pass(9 * SECOND_MS);
    assert_int_equal(chest->messages.count, 2);
    host_pass(SECOND_MS);
    assert_int_equal(chest->messages.count, 3);

    ASK(SECTION_OF(MAIL_NEW, mail_new, slice_of("ann"), .item = GOLD, .count = 1));
    assert_int_equal(count_next(ann), 1);
    FEATURES_CALL(host.engine, notice_arrived, host.engine, slice_of("ann"), slice_of("bob"));
    assert_int_equal(count_next(ann), 1);
    host_reload("{\"items\": [{\"id\": 7, \"key\": \"wood\", \"max_stack\": 99}]}");
    assert_int_equal(count_next(ann), 1);
    assert_is_current(ann, PLAYER("ann"));
}

static void a_jump_of_the_clock_counts_as_a_change(void **state) {
    (void)state;
    Link *link = follow(CHEST("a"));
    host_pass(60 * SECOND_MS);
    assert_int_equal(link->messages.count, 1);
    world_clock_catch_up(host.engine, host.engine->clock.now_ms + 60 * SECOND_MS);
    assert_int_equal(count_next(link), 1);
    assert_is_current(link, CHEST("a"));
    assert_int_equal(count_next(link), 0);
}

static void it_ends_with_its_owner(void **state) {
    (void)state;
    ASK(ADD(PLAYER("ann"), WOOD, 1));
    Link *links[] = {follow(PLAYER("ann")), follow(PLAYER("ann")), follow(CHEST("a")),
                     follow(CHEST("b"))};
    ASK(SECTION_OF(ERASE, erase, .player = slice_of("ann")));
    ASK(SECTION_OF(DESTROY_CHEST, destroy_chest, .chest = slice_of("a")));
    host_tick(1);
    assert_int_equal(links[0]->closed, REASON_ERASED);
    assert_int_equal(links[1]->closed, REASON_ERASED);
    assert_int_equal(links[2]->closed, REASON_NO_SUCH_CHEST);
    assert_int_equal(links[3]->closed, REASON_OK);
    assert_int_equal(owner_find(host.engine, PLAYER("ann"))->cached.pins, 0);
}

static void it_gives_way_to_another_world(void **state) {
    (void)state;
    ASK(ADD(PLAYER("ann"), WOOD, 1));
    Link *link = follow(PLAYER("ann"));
    host_pass(2 * IDLE_MS_MAX);
    Owner *ann = owner_find(host.engine, PLAYER("ann"));
    assert_int_equal(ann->cached.pins, 1);
    FEATURES_CALL(host.engine, owner_leaving, host.engine, ann, REASON_HELD_ELSEWHERE);
    assert_int_equal(ann->cached.pins, 0);
    host_settle();
    assert_int_equal(link->closed, REASON_HELD_ELSEWHERE);
}

static EngineHost guests_host;

static void send_to_either(void *context, LinkId link, Slice message) {
    (link < FIRST_FEED_LINK ? guests_host.send : link_take_message)(context, link, message);
}

static uint64_t delivered_to_either(void *context, LinkId link) {
    return (link < FIRST_FEED_LINK ? guests_host.delivered : link_delivered)(context, link);
}

static void it_tells_of_leaving_and_arriving(void **state) {
    (void)state;
    MemoryWorld *world = memory_world_create(memory_catalog(host.catalog));
    guests_host = world->engine->host;
    world->engine->host.send = send_to_either;
    world->engine->host.delivered = delivered_to_either;
    Guest *ann = memory_world_invite(world, "ann", COFFER_PLAYER);
    memory_world_settle(world);
    Link *link = link_create();
    Claims claims = {"sam", .role = ROLE_SUPPORT, .expires_at = TICKET_TIME_MAX};
    feed_open(world->engine, link->link, &claims,
              (FeedWanted){FEED_INVENTORY, .owner = PLAYER("ann"), .format = link_format});
    memory_world_wait(world, ENGINE_TICK_MS);
    assert_int_equal(link->messages.count, 1);

    ann->is_cut_off = true;
    guest_lose_link(ann);
    memory_world_wait(world, ENGINE_TICK_MS);
    assert_int_equal(world->stats.players, 0);
    assert_int_equal(link->messages.count, 2);

    ann->is_cut_off = false;
    while (world->stats.players == 0) {
        memory_world_wait(world, ENGINE_TICK_MS);
    }
    memory_world_wait(world, ENGINE_TICK_MS);
    assert_int_equal(link->messages.count, 3);
    memory_world_destroy(world);
}

static void a_slow_reader_gets_fewer_and_the_last_is_current(void **state) {
    (void)state;
    ASK(ADD(CHEST("a"), SWORD, 90));
    Link *quick = follow(CHEST("a"));
    Link *slow = follow(CHEST("a"));
    uint64_t seed = 1;
    for (int round = 0; round < 5; round++) {
        slow->is_stalled = true;
        for (uint32_t left = 30 + random_below(&seed, 30); left > 0; left--) {
            ASK(ADD(CHEST("a"), GOLD, 1));
            host_tick(1);
        }
        assert_true(slow->bytes - slow->delivered < 20 * 1024);
        slow->is_stalled = false;
        host_tick(1);
        assert_is_current(slow, CHEST("a"));
        assert_is_current(quick, CHEST("a"));
    }
    assert_true(slow->messages.count < quick->messages.count / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(it_starts_whole_and_merges_changes),
        HOST_TEST(nothing_unsaved_is_shown),
        HOST_TEST(an_owner_that_is_absent_is_refused),
        HOST_TEST(rights_mail_and_reloads_count_as_changes),
        HOST_TEST(a_jump_of_the_clock_counts_as_a_change),
        HOST_TEST(it_ends_with_its_owner),
        HOST_TEST(it_gives_way_to_another_world),
        HOST_TEST(it_tells_of_leaving_and_arriving),
        HOST_TEST(a_slow_reader_gets_fewer_and_the_last_is_current),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
