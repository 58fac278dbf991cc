// What decides a roll, and what cannot. Worlds in memory all have the same seed, so a plain world
// shows what a troubled one must give. A heap of dust has one of 100 million sizes.
#include "cmocka_all.h"
#include "common/context.h"
#include "memory_world.h"
#include "random.h"

static const char CATALOG[] =
    "{\"items\": ["
    "{\"key\": \"dust\", \"max_stack\": 2000000000}, {\"key\": \"gem\", \"weight\": 1},"
    "{\"key\": \"pelt\", \"max_stack\": 5, \"weight\": 2}, {\"key\": \"sword\"},"
    "{\"key\": \"box\", \"max_stack\": 99, \"loot\": \"heap\"}],"
    "\"recipes\": [{\"key\": \"grind\", \"inputs\": {\"box\": 1}, \"loot\": \"heap\"},"
    "{\"key\": \"mill\", \"inputs\": {\"box\": 1}, \"loot\": \"heap\", \"seconds\": 5}],"
    "\"layouts\": [{\"key\": \"default\", \"containers\": [{\"key\": \"main\", \"slots\": 3}]}],"
    "\"chest_layouts\": ["
    "{\"key\": \"vault\", \"containers\": ["
    "{\"key\": \"main\", \"slots\": 4096, \"max_items\": {\"pelt\": 1}}]},"
    "{\"key\": \"basket\", \"containers\": ["
    "{\"key\": \"main\", \"slots\": 6, \"max_weight\": 15, \"sorted\": true}]},"
    "{\"key\": \"mill\", \"auto_craft\": [\"mill\"], \"containers\": ["
    "{\"key\": \"in\", \"slots\": 1}, {\"key\": \"out\", \"slots\": 2, \"take_only\": true}]}],"
    "\"loot_tables\": ["
    "{\"key\": \"heap\", \"entries\": [{\"item\": \"dust\", \"count\": [1, 100000000]}]},"
    "{\"key\": \"pelts\", \"entries\": [{\"item\": \"pelt\", \"count\": 3}]},"
    "{\"key\": \"wolf\", \"rolls\": [0, 2], \"entries\": [{\"item\": \"gem\"}, {},"
    "{\"item\": \"pelt\", \"count\": [0, 7]},"
    "{\"item\": \"sword\", \"tags\": {\"wear\": [0, 3]}}]}]}";

enum { RECONNECT_MS = 1000, RECONNECTS = 10 };

typedef struct {
    MemoryWorld *world;
    Guest *game;
    Guest *ann;
} Scene;

typedef struct {
    CofferReason reason;
    int64_t value;
    int64_t rolled; // units of all items
} Answer;

static Answer await(Guest *guest, CofferRequest request) {
    memory_world_settle(guest->world);
    for (const CofferEvent *event; (event = client_next_event(guest->client));) {
        if (event->type == COFFER_EVENT_ANSWER && event->request == request) {
            Answer answer = {event->reason, event->value};
            for (size_t i = 0; coffer_rolled(event, i); i++) {
                answer.rolled += coffer_rolled(event, i)->count;
            }
            return answer;
        }
    }
    fail_msg("no answer came");
    return (Answer){0};
}

static Answer succeed(Guest *guest, CofferRequest request) {
    Answer answer = await(guest, request);
    assert_int_equal(answer.reason, COFFER_OK);
    return answer;
}

static Guest *invite(MemoryWorld *world, const char *name, CofferRole role) {
    Guest *guest = memory_world_invite(world, name, role);
    guest->keeps_events = true;
    memory_world_settle(world);
    return guest;
}

static void welcome_ann(Scene *scene) {
    scene->ann = invite(scene->world, "ann", COFFER_PLAYER);
    succeed(scene->game, coffer_add(scene->game->client, coffer_player("ann"), "box", 20));
}

static Scene begin(void) {
    Scene scene = {memory_world_create(memory_catalog(CATALOG))};
    scene.game = invite(scene.world, "game", COFFER_GAME);
    welcome_ann(&scene);
    return scene;
}

static void let_guests_return(const Scene *scene) {
    for (int i = 0; i < RECONNECTS; i++) {
        memory_world_wait(scene->world, RECONNECT_MS);
    }
}

static int64_t dust_of(const Guest *player) {
    return coffer_count(coffer_inventory(player->client, COFFER_OWN),
                        coffer_find_item(player->client, "dust"));
}

static CofferRequest open_box(const Guest *player) {
    return coffer_use(player->client, coffer_slot(COFFER_OWN, "main", 0));
}

static int64_t dust_in_next_box(Guest *player) {
    int64_t before = dust_of(player);
    succeed(player, open_box(player));
    return dust_of(player) - before;
}

static CofferRequest roll_heap(const Guest *game) {
    return coffer_roll(game->client, "heap", coffer_player("ann"), 1);
}

static void a_lost_roll_is_the_same_whatever_ran_in_between(void **state) {
    (void)state;
    Scene plain = begin();
    int64_t boxed = dust_in_next_box(plain.ann);
    int64_t rolled = succeed(plain.game, roll_heap(plain.game)).rolled;
    assert_int_not_equal(succeed(plain.game, roll_heap(plain.game)).rolled, rolled);
    memory_world_destroy(plain.world);

    Scene scene = begin();
    CofferRequest use = open_box(scene.ann);
    CofferRequest roll = roll_heap(scene.game);
    memory_world_crash(scene.world);
    scene.ann->is_cut_off = scene.game->is_cut_off = true;
    Guest *other = invite(scene.world, "game", COFFER_GAME);
    int64_t others = succeed(other, roll_heap(other)).rolled;
    others += succeed(other, roll_heap(other)).rolled;
    others +=
        succeed(other, coffer_craft_in(other->client, coffer_player("ann"), "grind", 1)).rolled;
    scene.ann->is_cut_off = scene.game->is_cut_off = false;
    let_guests_return(&scene);
    assert_int_equal(succeed(scene.game, roll).rolled, rolled);
    succeed(scene.ann, use);
    assert_int_equal(dust_of(scene.ann), others + rolled + boxed);
    memory_world_destroy(scene.world);
}

static void nothing_gives_a_second_try_at_a_box(void **state) {
    (void)state;
    Scene plain = begin();
    int64_t boxes[4];
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        boxes[i] = dust_in_next_box(plain.ann);
        assert_true(i == 0 || boxes[i] != boxes[i - 1]);
    }
    memory_world_destroy(plain.world);

    Scene scene = begin();
    CofferClient *game = scene.game->client;
    coffer_dry_run(scene.ann->client);
    assert_int_equal(dust_in_next_box(scene.ann), 0);
    succeed(scene.game, coffer_roll(game, "pelts", coffer_player("ann"), 5));
    assert_int_equal(await(scene.ann, open_box(scene.ann)).reason, COFFER_NO_ROOM);
    succeed(scene.game, coffer_remove(game, coffer_player("ann"), "pelt", 15));
    assert_int_equal(dust_in_next_box(scene.ann), boxes[0]);

    memory_world_crash(scene.world);
    let_guests_return(&scene);
    scene.ann = invite(scene.world, "ann", COFFER_PLAYER);
    memory_world_reload(scene.world, memory_catalog(CATALOG));
    assert_int_equal(dust_in_next_box(scene.ann), boxes[1]);
    succeed(scene.ann, coffer_craft(scene.ann->client, "grind", 2));
    assert_int_equal(dust_of(scene.ann), boxes[0] + boxes[1] + boxes[2] + boxes[3]);

    succeed(scene.game, coffer_erase(game, "ann"));
    welcome_ann(&scene);
    assert_int_not_equal(dust_in_next_box(scene.ann), boxes[0]);
    memory_world_destroy(scene.world);
}

static void load_mill(const Scene *scene) {
    CofferClient *game = scene->game->client;
    succeed(scene->game, coffer_create_chest(game, "mill", "mill", 1, false));
    succeed(scene->game, coffer_add(game, coffer_chest("mill"), "box", 3));
}

static int64_t take_dust_and_destroy_mill(const Scene *scene) {
    CofferClient *game = scene->game->client;
    CofferTarget output = coffer_by_container(coffer_chest("mill"), "out");
    int64_t dust = succeed(scene->game, coffer_clear(game, output)).value;
    succeed(scene->game, coffer_destroy_chest(game, "mill", false));
    return dust;
}

static void a_furnace_rolls_alike_after_a_crash_and_anew_when_made_again(void **state) {
    (void)state;
    enum { CRAFT_MS = 5000 };
    Scene plain = begin();
    load_mill(&plain);
    memory_world_wait(plain.world, 3 * CRAFT_MS);
    int64_t dust = take_dust_and_destroy_mill(&plain);
    load_mill(&plain);
    memory_world_wait(plain.world, 3 * CRAFT_MS);
    assert_int_not_equal(take_dust_and_destroy_mill(&plain), dust);
    memory_world_destroy(plain.world);

    Scene scene = begin();
    load_mill(&scene);
    memory_world_wait(scene.world, CRAFT_MS);
    succeed(scene.game, coffer_inspect(scene.game->client, coffer_chest("mill")));
    memory_world_wait(scene.world, CRAFT_MS);
    coffer_inspect(scene.game->client, coffer_chest("mill"));
    memory_world_crash(scene.world);
    let_guests_return(&scene);
    memory_world_wait(scene.world, 2 * CRAFT_MS);
    assert_int_equal(take_dust_and_destroy_mill(&scene), dust);
    memory_world_destroy(scene.world);
}

static CofferRequest roll_somewhere(CofferClient *game, uint64_t *random) {
    int64_t times = 1 + random_below(random, random_below(random, 8) ? 4 : 60);
    switch (random_below(random, 4)) {
    case 0:
        return coffer_roll(game, "wolf", coffer_chest("basket"), times);
    case 1:
        return coffer_roll(game, "wolf", coffer_chest("vault"), times);
    case 2:
        return coffer_roll_letter(game, "wolf", "ann", "", times);
    default:
        return coffer_roll_pile(game, "wolf", times, 0, true);
    }
}

// A dry run draws nothing, so a refusal that it foretells cannot depend on the draws.
static void a_dry_run_foretells_every_refusal(void **state) {
    (void)state;
    Scene scene = begin();
    CofferClient *game = scene.game->client;
    succeed(scene.game, coffer_create_chest(game, "basket", "basket", 1, false));
    succeed(scene.game, coffer_create_chest(game, "vault", NULL, 4096, false));
    succeed(scene.game, coffer_add(game, coffer_chest("vault"), "sword", 3950));
    succeed(scene.game, coffer_mail_new(game, "ann", "", "sword", 3950));
    uint64_t random = 1;
    int refused = 0;
    int empty = 0;
    for (int i = 0; i < 400; i++) {
        uint64_t again = random;
        coffer_dry_run(game);
        Answer foretold = await(scene.game, roll_somewhere(game, &again));
        Answer real = await(scene.game, roll_somewhere(game, &random));
        assert_int_equal(real.reason, foretold.reason);
        assert_int_equal(foretold.rolled, 0);
        assert_true(real.reason == COFFER_OK || real.reason == COFFER_NO_ROOM);
        refused += real.reason != COFFER_OK;
        empty += real.reason == COFFER_OK && real.rolled == 0;
        if (i % 16 == 0) {
            succeed(scene.game, coffer_clear(game, coffer_all_of(coffer_chest("basket"))));
        }
    }
    assert_in_range(refused, 20, 250);
    assert_in_range(empty, 10, 150);
    memory_world_destroy(scene.world);
}

// The cap would split 3 pelts into a stack of 1 and one of 2, and the chest may hold only one more.
static void a_cap_cannot_split_drops_past_the_limit_of_stacks(void **state) {
    (void)state;
    Scene scene = begin();
    CofferClient *game = scene.game->client;
    CofferOwner vault = coffer_chest("vault");
    succeed(scene.game, coffer_create_chest(game, "vault", "vault", 1, false));
    succeed(scene.game, coffer_add(game, vault, "sword", 4095));
    assert_int_equal(succeed(scene.game, coffer_roll(game, "pelts", vault, 1)).value, 1);
    CofferTarget past_end = coffer_by_slot(vault, "main", 4096);
    assert_int_equal(succeed(scene.game, coffer_clear(game, past_end)).value, 3);
    memory_world_destroy(scene.world);
}

// A refusal uses up no key, so one that showed the roll would let the game look before it chooses.
static void a_late_refusal_does_not_show_the_roll(void **state) {
    (void)state;
    Scene scene = begin();
    scene.world->engine->settings.max_keys = 1;
    coffer_with_key(scene.game->client, "first");
    assert_true(succeed(scene.game, roll_heap(scene.game)).rolled > 0);
    coffer_with_key(scene.game->client, "second");
    Answer refusal = await(scene.game, roll_heap(scene.game));
    assert_int_equal(refusal.reason, COFFER_LIMIT_REACHED);
    assert_int_equal(refusal.rolled, 0);
    memory_world_destroy(scene.world);
}

static void the_belt_is_refilled_only_once_the_loot_is_in(void **state) {
    (void)state;
    Scene scene = {memory_world_create(memory_catalog(
        "{\"items\": [{\"key\": \"gem\"}, {\"key\": \"box\", \"type\": \"box\", \"loot\": "
        "\"box\"}],"
        "\"recipes\": [{\"key\": \"grind\", \"inputs\": {\"box\": 1}, \"loot\": \"box\"}],"
        "\"layouts\": [{\"key\": \"default\", \"containers\": [{\"key\": \"main\", \"slots\": 2}],"
        "\"starting_items\": {\"box\": 1, \"gem\": 1},"
        "\"belt\": {\"slots\": [{}], \"auto_fill\": true, \"refills\": [\"box\"]}}],"
        "\"loot_tables\": [{\"key\": \"box\", \"entries\": [{\"item\": \"box\"}]}]}"))};
    Guest *ann = invite(scene.world, "ann", COFFER_PLAYER);
    succeed(ann, open_box(ann));
    assert_int_equal(coffer_belt(coffer_inventory(ann->client, COFFER_OWN), 0).index, 0);
    succeed(ann, coffer_craft(ann->client, "grind", 1));
    assert_int_equal(coffer_belt(coffer_inventory(ann->client, COFFER_OWN), 0).index, 0);
    memory_world_destroy(scene.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lost_roll_is_the_same_whatever_ran_in_between),
        cmocka_unit_test(nothing_gives_a_second_try_at_a_box),
        cmocka_unit_test(a_furnace_rolls_alike_after_a_crash_and_anew_when_made_again),
        cmocka_unit_test(a_dry_run_foretells_every_refusal),
        cmocka_unit_test(a_cap_cannot_split_drops_past_the_limit_of_stacks),
        cmocka_unit_test(a_late_refusal_does_not_show_the_roll),
        cmocka_unit_test(the_belt_is_refilled_only_once_the_loot_is_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
