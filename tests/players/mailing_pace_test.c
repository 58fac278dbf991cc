// How much of a mailing one tick delivers, and what that leaves in memory.
#include "cmocka_all.h"
#include "memory_world.h"

#include <stdio.h>

enum { PLAYERS = 1000, LETTERS_IN_A_TICK = 256, FEW_DOCUMENTS = 10, EVICTING_TICKS = 20 };

// The game has just been answered, and no player is in memory.
static int start_mailing(void **state) {
    MemoryWorld *world = memory_world_create(
        memory_catalog("{\"items\": [{\"id\": 1, \"key\": \"gold\", \"max_stack\": 99}]}"));
    CofferClient *game = memory_world_invite(world, "game", COFFER_GAME)->client;
    for (int i = 0; i < PLAYERS; i++) {
        char name[24];
        snprintf(name, sizeof name, "player%d", i);
        memory_world_settle(world);
        coffer_add(game, coffer_player(name), "gold", 1);
    }
    memory_world_settle(world);
    for (int i = 0; i < EVICTING_TICKS; i++) {
        memory_world_wait(world, IDLE_MS_MAX / 8);
    }
    assert_in_range(world->stats.cached_entries, 0, FEW_DOCUMENTS);
    coffer_mail_all(game, NULL, "gold", 1);
    memory_world_settle(world);
    *state = world;
    return 0;
}

static int end_world(void **state) {
    memory_world_destroy(*state);
    return 0;
}

static int64_t count_mailboxes(const MemoryWorld *world) {
    int64_t count = 0;
    MAP_EACH (entry, world->store.documents) {
        count += slice_starts_with(map_key(entry), "mailbox/");
    }
    return count;
}

static void it_leaves_time_and_memory_for_those_who_are_connected(void **state) {
    MemoryWorld *world = *state;
    for (int64_t before = 0; before < PLAYERS; before = count_mailboxes(world)) {
        memory_world_wait(world, ENGINE_TICK_MS);
        assert_in_range(count_mailboxes(world) - before, 1, LETTERS_IN_A_TICK);
        assert_in_range(world->stats.cached_entries, 0, FEW_DOCUMENTS);
    }
}

// The host of an empty world ticks only once a second.
static void it_needs_no_ticks_while_nobody_is_connected(void **state) {
    MemoryWorld *world = *state;
    world->guests.at[0]->is_cut_off = true;
    guest_lose_link(world->guests.at[0]);
    memory_world_settle(world);
    memory_world_wait(world, ENGINE_TICK_MS);
    assert_int_equal(count_mailboxes(world), PLAYERS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(it_leaves_time_and_memory_for_those_who_are_connected,
                                        start_mailing, end_world),
        cmocka_unit_test_setup_teardown(it_needs_no_ticks_while_nobody_is_connected, start_mailing,
                                        end_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
