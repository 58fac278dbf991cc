// What scenarios cannot see of the rules: the transaction, the tallies, and snapshots' sizes.
#include "catalog/catalog_parse.h"
#include "cmocka_all.h"
#include "formats/snapshot.h"
#include "proto/codec.h"
#include "proto/seal.h"
#include "random.h"
#include "rules/action.h"

enum { ITEMS = 40, ENET_UNFRAGMENTED_BYTES = 1172 };

// Items i0, i1, ... of cap 5, and a layout of so many containers and slots; with 0, the usual one.
static Catalog *make_catalog(int containers, int slots) {
    Buffer text = {0};
    buffer_printf(&text, "{\"items\":[");
    for (int i = 0; i < ITEMS; i++) {
        buffer_printf(&text, "%s{\"key\":\"i%d\",\"max_stack\":5}", i ? "," : "", i);
    }
    buffer_printf(&text, "],\"recipes\":[{\"key\":\"r\",\"inputs\":{\"i0\":2,\"i1\":1},\"outputs\":"
                         "{\"i2\":3,\"i1\":2}}],\"layouts\":[");
    for (int i = 0; i < containers; i++) {
        buffer_printf(&text, "%s{\"key\":\"c%d\",\"slots\":%d}",
                      i ? "," : "{\"key\":\"default\",\"containers\":[", i, slots);
    }
    buffer_printf(&text, containers ? "]}]}" : "]}");
    Faults faults = {0};
    Catalog *catalog = catalog_parse(&(CatalogFile){"c.json", buffer_slice(&text)}, 1, &faults);
    assert_non_null(catalog);
    buffer_free(&text);
    return catalog;
}

static Inventory *make_player(const Catalog *catalog) {
    return inventory_create_player(slice_of("a player with a name of 32 bytes"),
                                   catalog_layout(catalog, slice_of(DEFAULT_LAYOUT)));
}

static void fill(Inventory *inventory, const Catalog *catalog, uint64_t *random, uint32_t kinds,
                 uint32_t least) {
    LIST_EACH (i, inventory->containers) {
        for (SlotRef ref = {inventory->containers.at[i], 0}; ref.index < ref.container->capacity;
             ref.index++) {
            uint32_t count = least + random_below(random, 6 - least);
            slot_set(ref,
                     (Stack){count ? catalog->items.at[random_below(random, kinds)] : NULL, count});
        }
    }
}

static int64_t recount(const Txn *txn, const Inventory *inventory, const Item *item) {
    int64_t total = 0;
    for (Walk walk = walk_over(txn, inventory, PURPOSE_STORAGE); walk_next(&walk);) {
        total += walk.stack.item == item ? walk.stack.count : 0;
    }
    return total;
}

static void count_change(void *count, SlotRef ref, Stack before) {
    (void)before;
    (void)ref;
    ++*(int *)count;
}

static void totals_follow_writes_rewinds_and_commits(void **state) {
    (void)state;
    Catalog *catalog = make_catalog(1, 12);
    Inventory *player = make_player(catalog);
    Txn txn = {0};
    uint64_t random = 1;
    int changes = 0;
    for (int step = 0; step < 20000; step++) {
        SlotRef ref = {player->containers.at[0], random_below(&random, 12)};
        const Item *item = catalog->items.at[random_below(&random, ITEMS)];
        int64_t committed = inventory_total(&CONFIRMED, player, item, PURPOSES_ALL);
        txn_write(&txn, ref, (Stack){item, random_below(&random, 4)});
        assert_int_equal(inventory_total(&CONFIRMED, player, item, PURPOSES_ALL), committed);
        assert_int_equal(inventory_total(&txn, player, item, PURPOSES_ALL),
                         recount(&txn, player, item));
        if (random_below(&random, 4) == 0) {
            txn_rewind(&txn, random_below(&random, txn_mark(&txn) + 1));
        }
        if (random_below(&random, 8) == 0) {
            txn_commit(&txn, count_change, &changes);
            assert_int_equal(inventory_total(&CONFIRMED, player, item, PURPOSES_ALL),
                             recount(&txn, player, item));
        }
    }
    assert_true(changes > 1000);
    assert_true(player->containers.at[0]->held.tally.room <= 32);
    txn_rewind(&txn, 0);
    txn_free(&txn);
    inventory_destroy(player);
    catalog_destroy(catalog);
}

static int64_t try_craft(PlayerAction *action, int64_t times, bool up_to) {
    Reason reason =
        action_run(action, SECTION_OF(CRAFT, craft, .recipe = 0, .times = times, .up_to = up_to));
    assert_true(reason == REASON_OK || txn_mark(action->txn) == 0);
    txn_rewind(action->txn, 0);
    return reason ? 0 : action->value;
}

static void craft_max_is_the_largest_number_that_works(void **state) {
    (void)state;
    Catalog *catalog = make_catalog(1, 7);
    Txn txn = {0};
    Reach reach = {.own = make_player(catalog)};
    PlayerAction action = {.txn = &txn, .catalog = catalog, .reach = &reach};
    uint64_t random = 2;
    int with_gaps = 0; // where a smaller number fails
    for (int round = 0; round < 5000; round++) {
        fill(reach.own, catalog, &random, 4, 0);
        int64_t largest = 0;
        int64_t working = 0;
        for (int64_t times = 1; times <= 20; times++) {
            working += try_craft(&action, times, false) != 0;
            largest = MAX_OF(largest, try_craft(&action, times, false));
        }
        assert_int_equal(try_craft(&action, COUNT_MAX, true), largest);
        with_gaps += working < largest;
    }
    assert_true(with_gaps > 50);
    txn_free(&txn);
    inventory_destroy(reach.own);
    catalog_destroy(catalog);
}

static Buffer encode(const Reach *reach) {
    Buffer message = {0};
    WIRE_PUT(&message, ANSWER, answer, .sequence = 1);
    WIRE_PUT(&message, SNAPSHOT, snapshot, .cause = CAUSE_REQUEST);
    snapshot_put_inventory(&message, OWN_INVENTORY, reach->own);
    for (size_t i = 0; i < reach->chest_count; i++) {
        snapshot_put_inventory(&message, reach->chests[i].handle, reach->chests[i].inventory);
    }
    return message;
}

static void assert_arrives_whole(Slice message, Catalog *catalog, const Reach *sent) {
    SnapshotReader reader = {.catalog = catalog};
    for (Reader sections = reader_of(message); sections.rest.size;) {
        Section section;
        assert_int_equal(wire_get(&sections, &section), REASON_OK);
        assert_true(section.type < SECTION_INVENTORY || snapshot_read(&reader, &section));
    }
    Reach received = {.chest_count = sent->chest_count};
    LIST_EACH (i, reader.inventories) {
        if (i == 0) {
            received.own = reader.inventories.at[i].inventory;
        } else {
            received.chests[i - 1] = reader.inventories.at[i];
        }
    }
    assert_int_equal(snapshot_hash(&received), snapshot_hash(sent));
    snapshot_reader_free(&reader);
}

// With every slot filled.
static size_t message_bytes(Catalog *catalog, size_t chests, uint32_t chest_slots) {
    uint64_t random = 3;
    Reach reach = {.own = make_player(catalog), .chest_count = chests};
    fill(reach.own, catalog, &random, ITEMS, 1);
    for (size_t i = 0; i < chests; i++) {
        reach.chests[i] = (OpenChest){
            (int64_t)i + 1, inventory_create_chest(slice_of("a chest with a name of 32 bytes!"),
                                                   NULL, chest_slots)};
        fill(reach.chests[i].inventory, catalog, &random, ITEMS, 1);
    }
    Buffer message = encode(&reach);
    size_t size = message.size + SEAL_TAG_BYTES;
    assert_arrives_whole(buffer_slice(&message), catalog, &reach);
    buffer_free(&message);
    for (size_t i = 0; i < chests; i++) {
        inventory_destroy(reach.chests[i].inventory);
    }
    inventory_destroy(reach.own);
    catalog_destroy(catalog);
    return size;
}

static void a_full_inventory_and_chest_fit_one_datagram(void **state) {
    (void)state;
    assert_in_range(message_bytes(make_catalog(0, 0), 1, 27), 1, ENET_UNFRAGMENTED_BYTES);
}

// No stack can be longer on the wire than one with a placeholder of its own, all its tags, the
// longest binding and its share of the data. One that is watched may have the most data besides.
static void the_largest_view_fits_an_update(void **state) {
    (void)state;
    Catalog *catalog = make_catalog(0, 0);
    Inventory *chest = inventory_create_chest(slice_of("box"), NULL, CHEST_STACKS_MAX);
    TagSet tags = {0};
    for (int i = 0; i < TAGS_MAX; i++) {
        char name[TAG_NAME_BYTES_MAX + 1];
        snprintf(name, sizeof name, "%0*d", TAG_NAME_BYTES_MAX, i);
        assert_true(tags_set(&tags, slice_of(name), COUNT_MAX));
    }
    enum { SHARE = PLAYER_DATA_BYTES_MAX / PLAYER_STACKS_MAX - TAGS_MAX * TAG_NAME_BYTES_MAX };
    char json[SHARE + 1];
    snprintf(json, sizeof json, "\"%0*d\"", SHARE - 2, 0);
    Data *data = data_create(slice_of(json));
    for (uint32_t i = 0; i < CHEST_STACKS_MAX; i++) {
        char name[NAME_BYTES_MAX + 1];
        snprintf(name, sizeof name, "%0*u", NAME_BYTES_MAX, i);
        Stack stack =
            stack_with_details((Stack){catalog_item_or_placeholder(catalog, slice_of(name)), 1},
                               (Details){tags_of(&tags), data, slice_of(name)});
        stack.serial = i + 1;
        slot_set((SlotRef){chest->containers.at[0], i}, stack);
        stack_release(stack);
    }
    Reach reach = {.own = make_player(catalog), .chests = {{1, chest}}, .chest_count = 1};
    Buffer message = encode(&reach);
    assert_arrives_whole(buffer_slice(&message), catalog, &reach);
    // A stack may also have a bag, or a lost container, to itself.
    enum { OWN_CONTAINER_BYTES = 128 };
    size_t stack_bytes = message.size / CHEST_STACKS_MAX + 1 + OWN_CONTAINER_BYTES;
    size_t player = PLAYER_STACKS_MAX * stack_bytes;
    size_t chests = OPEN_CHESTS_MAX * CHEST_STACKS_MAX * stack_bytes;
    size_t watched = WATCHED_MAX * (WATCHED_SLOTS_MAX + 1) * (stack_bytes + STACK_DATA_BYTES_MAX);
    size_t trade = 2 * player;
    size_t attached = 2 * (size_t)RECORD_SIZE_MAX;     // to the answer
    assert_in_range(player, 1, FOLLOWED_UPDATE_BYTES); // all the room of one that is followed
    assert_in_range(player + chests + watched + trade + attached, 1, UPDATE_BYTES_MAX);
    data_release(data);
    buffer_free(&message);
    inventory_destroy(chest);
    inventory_destroy(reach.own);
    catalog_destroy(catalog);
}

static void the_state_hash_sees_a_stack_change_slots(void **state) {
    (void)state;
    Catalog *catalog = make_catalog(2, 2);
    Reach reach = {.own = make_player(catalog)};
    int64_t hashes[4];
    for (uint32_t i = 0; i < COUNT_OF(hashes); i++) {
        SlotRef ref = {reach.own->containers.at[i / 2], i % 2};
        slot_set(ref, (Stack){catalog->items.at[0], 3});
        hashes[i] = snapshot_hash(&reach);
        slot_set(ref, (Stack){0});
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            assert_int_not_equal(hashes[earlier], hashes[i]);
        }
    }
    inventory_destroy(reach.own);
    catalog_destroy(catalog);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(totals_follow_writes_rewinds_and_commits),
        cmocka_unit_test(craft_max_is_the_largest_number_that_works),
        cmocka_unit_test(a_full_inventory_and_chest_fit_one_datagram),
        cmocka_unit_test(the_largest_view_fits_an_update),
        cmocka_unit_test(the_state_hash_sees_a_stack_change_slots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
