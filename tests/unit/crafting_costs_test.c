// What timed crafts cost the server: outputs that keep vanishing take few records, and nobody's
// crafts use more than their shares of the events and the ledger.
#include "forge.h"

// All that is made melts away, so there is always room for more.
static const char ICE_HOUSE[] =
    "{'items':[{'key':'sand','max_stack':2147483647,'type':'grit'},{'key':'stone'},"
    "{'key':'salt','max_stack':2147483647,'type':'grit'},{'key':'dew','max_stack':2147483647},"
    "{'key':'ice','max_stack':4,'spoils_after':7,'spoils_into':'slush'},"
    "{'key':'slush','max_stack':4,'spoils_after':3},{'key':'steam','max_stack':9,'spoils_after':4},"
    "{'key':'snow','spoils_after':500},{'key':'cheese','spoils_after':1500},"
    "{'key':'ash','max_stack':9000,'type':'dust'},"
    "{'key':'soot','max_stack':900,'type':'dust','spoils_after':4}],"
    "'recipes':[{'key':'freeze','inputs':{'sand':2},'outputs':{'ice':2},'seconds':1},"
    "{'key':'boil','inputs':{'salt':1},'any_tools':{'grit':3000},'outputs':{'steam':1},"
    "'seconds':2},{'key':'puff','inputs':{'ash':1},'outputs':{'soot':400},'seconds':1},"
    "{'key':'chill','inputs':{'dew':1},'outputs':{'snow':1},'seconds':1}],"
    "'layouts':[{'key':'default','containers':["
    "{'key':'main','slots':4,'max_kinds':{'dust':1500}}]}],"
    "'chest_layouts':[{'key':'furnace','auto_craft':['freeze','boil','chill'],'containers':["
    "{'key':'in','slots':4},{'key':'out','slots':2,'take_only':true,'max_items':{'ice':4}}]}]}";

typedef struct {
    const char *item;
    int64_t count;
} Units;

// Ann and the oven get the same stock, and she orders all that she can. After a while both lose
// some units, and then the time that is to be caught up on passes.
typedef struct {
    Units stock[3];
    const char *order;
    int64_t first_seconds;
    Units lost;
    int64_t seconds;
} Story;

static Forge begin(const Story *story) {
    Forge forge = open_forge_with(ICE_HOUSE, 0);
    CofferOwner owners[] = {coffer_chest("oven"), coffer_player("ann")};
    for (size_t i = 0; i < COUNT_OF(story->stock) && story->stock[i].item; i++) {
        coffer_add(forge.game, owners[0], story->stock[i].item, story->stock[i].count);
        coffer_add(forge.game, owners[1], story->stock[i].item, story->stock[i].count);
    }
    memory_world_settle(forge.world);
    coffer_craft_max(forge.ann, story->order);
    advance(&forge, story->first_seconds);
    for (size_t i = 0; story->lost.item && i < COUNT_OF(owners); i++) {
        coffer_remove(forge.game, owners[i], story->lost.item, story->lost.count);
    }
    return forge;
}

static void skipped_laps_give_what_laps_one_by_one_do(void **state) {
    (void)state;
    static const Story STORIES[] = {
        // The outputs are seen just after the last lap that is skipped.
        {{{"sand", 9000}, {"stone", 1}}, "freeze", .seconds = 1407},
        // The cheese spoils on the way, and makes room.
        {{{"sand", 9000}, {"stone", 2}, {"cheese", 1}}, "freeze", .seconds = 3000},
        // The oven boils while ice has no room, until its tools run short.
        {{{"sand", 2500}, {"salt", 2500}}, "boil", .seconds = 3000},
        // Ann's crafts have waited for room, and make up for that.
        {{{"salt", 9000}, {"stone", 3}}, "boil", 3000, {"stone", 1}, 1500},
        // The less ash Ann holds, the more soot she has room for.
        {{{"ash", 1000}, {"sand", 9000}}, "puff", .seconds = 2400},
        // A request cuts a lap short.
        {{{"dew", 9000}, {"stone", 2}}, "chill", 250, {"snow", 2}, 60000},
    };
    enum { WAITS = 30 }; // each of which is too short for laps to be skipped
    for (const Story *story = STORIES; story < STORIES + COUNT_OF(STORIES); story++) {
        Forge forges[2] = {begin(story), begin(story)};
        advance(&forges[0], story->seconds);
        advance(&forges[1], story->seconds % WAITS);
        for (int i = 0; i < WAITS; i++) {
            advance(&forges[1], story->seconds / WAITS);
        }
        assert_alike(forges);
        assert_true(records_of(&forges[0]) < records_of(&forges[1]));
        memory_world_destroy(forges[0].world);
        memory_world_destroy(forges[1].world);
    }
}

static void outputs_that_keep_vanishing_take_few_records_for_a_year(void **state) {
    (void)state;
    static const char *const ORDERS[] = {"freeze", "boil"};
    for (size_t i = 0; i < COUNT_OF(ORDERS); i++) {
        Forge forge = begin(&(Story){{{"sand", COUNT_MAX}, {"salt", COUNT_MAX}}, ORDERS[i]});
        advance(&forge, YEAR);
        assert_in_range(records_of(&forge), 1, 100);
        assert_true(count_in(forge.game, oven_of(&forge), "sand") < COUNT_MAX - YEAR / 10);
        assert_true(coffer_order(ann_of(&forge), 0).begins_ms > INT64_C(100) * YEAR);
        memory_world_destroy(forge.world);
    }
}

static Forge open_forge(void) {
    return open_forge_with(
        "{'items':[{'key':'sand','max_stack':2147483647},{'key':'glass','max_stack':2147483647}],"
        "'recipes':[{'key':'melt','inputs':{'sand':1},'outputs':{'glass':1},'seconds':1}],"
        "'chest_layouts':[{'key':'furnace','auto_craft':['melt'],'containers':["
        "{'key':'in','slots':1},{'key':'out','slots':1,'take_only':true}]}]}",
        0);
}

static void a_craft_waits_for_room_for_its_event(void **state) {
    (void)state;
    Forge forge = open_forge();
    forge.world->engine->settings.max_events = 4;
    coffer_listen(forge.game, "smith");
    coffer_add(forge.game, coffer_player("ann"), "sand", 9);
    memory_world_settle(forge.world);
    coffer_craft(forge.ann, "melt", 9);
    for (int second = 0; second < 9; second++) {
        advance(&forge, 1);
    }
    assert_in_range(count_in(forge.ann, ann_of(&forge), "glass"), 1, 4);
    coffer_confirm(forge.game, "smith", forge.world->engine->world->counters.events);
    advance(&forge, 1);
    assert_int_equal(count_in(forge.ann, ann_of(&forge), "glass"), 9);
    memory_world_destroy(forge.world);
}

// The share is then the least there is: 64 KiB at once, and 16 bytes a second.
enum { SMALL_LEDGER_BYTES = 2 * 1024 * 1024, SHARE_BYTES = 64 * 1024, SHARE_SECONDS = 1000 };

static Forge open_forge_with_small_ledger(CofferOwner sandy) {
    Forge forge = open_forge();
    forge.world->engine->settings.ledger_bytes = SMALL_LEDGER_BYTES;
    coffer_unfollow(forge.game, coffer_chest("oven"));
    coffer_add(forge.game, sandy, "sand", COUNT_MAX);
    memory_world_settle(forge.world);
    return forge;
}

// The records that were made in SHARE_SECONDS must have used up one share, and no more.
static void assert_one_share_is_used(const Forge *forge) {
    int64_t share = SHARE_BYTES + 16 * SHARE_SECONDS;
    assert_in_range(forge->world->engine->world->counters.record_bytes, share / 2, share + 1000);
}

static void a_queue_keeps_to_its_players_share_of_the_ledger(void **state) {
    (void)state;
    Forge forge = open_forge_with_small_ledger(coffer_player("ann"));
    coffer_craft(forge.ann, "melt", SHARE_SECONDS);
    for (int second = 0; second < SHARE_SECONDS; second++) {
        memory_world_wait(forge.world, 1000);
    }
    assert_one_share_is_used(&forge);
    advance(&forge, 20);
    assert_int_equal(count_in(forge.ann, ann_of(&forge), "glass"), SHARE_SECONDS);
    memory_world_destroy(forge.world);
}

static void an_open_furnace_keeps_to_its_viewers_share_of_the_ledger(void **state) {
    (void)state;
    Forge forge = open_forge_with_small_ledger(coffer_chest("oven"));
    coffer_open(forge.ann, "oven");
    for (int second = 0; second < SHARE_SECONDS; second++) {
        memory_world_wait(forge.world, 1000);
    }
    assert_one_share_is_used(&forge);
    assert_int_equal(coffer_find_chest(forge.ann, "oven"), -1);
    memory_world_destroy(forge.world);
}

// Even an opening that is refused makes the furnace catch up.
static void trying_a_furnace_takes_from_the_share_of_the_ledger(void **state) {
    (void)state;
    Forge forge = open_forge_with_small_ledger(coffer_chest("oven"));
    coffer_set_public(forge.game, "oven", false);
    for (int second = 0; second < SHARE_SECONDS; second++) {
        memory_world_wait(forge.world, 1000);
        if (coffer_pending(forge.ann) == 0) {
            coffer_open(forge.ann, "oven");
        }
    }
    assert_one_share_is_used(&forge);
    memory_world_destroy(forge.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skipped_laps_give_what_laps_one_by_one_do),
        cmocka_unit_test(outputs_that_keep_vanishing_take_few_records_for_a_year),
        cmocka_unit_test(a_craft_waits_for_room_for_its_event),
        cmocka_unit_test(a_queue_keeps_to_its_players_share_of_the_ledger),
        cmocka_unit_test(an_open_furnace_keeps_to_its_viewers_share_of_the_ledger),
        cmocka_unit_test(trying_a_furnace_takes_from_the_share_of_the_ledger),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
