// Verbs and quotas in the rules: each path against each set of verbs, and then random requests.
#include "catalog/catalog_parse.h"
#include "cmocka_all.h"
#include "formats/snapshot.h"
#include "proto/codec.h"
#include "random.h"
#include "rules/action.h"
#include "rules/judging.h"

#include <string.h>

static const char CATALOG[] =
    "{\"items\": [{\"key\": \"wood\", \"max_stack\": 10}, {\"key\": \"gem\", \"max_stack\": 10},"
    " {\"key\": \"sword\", \"size\": [1, 2], \"tags\": {\"wear\": 1}},"
    " {\"key\": \"pouch\", \"opens\": {\"slots\": 2}}],"
    " \"layouts\": [{\"key\": \"default\", \"containers\": [{\"key\": \"main\", \"slots\": 8}],"
    " \"hotbar\": {\"container\": \"main\", \"slots\": 2}}],"
    " \"chest_layouts\": [{\"key\": \"bank\", \"containers\": ["
    "{\"key\": \"tab\", \"slots\": 4}, {\"key\": \"grid\", \"grid\": [2, 2]},"
    " {\"key\": \"shelf\", \"slots\": 4, \"sorted\": true}]}]}";

enum { WOOD, GEM, SWORD, POUCH, KINDS };
enum { CHEST = 7, CONTAINERS = 3, SLOTS = 4 };

static const char *const KEYS[CONTAINERS] = {"tab", "grid", "shelf"};

static Catalog *catalog;

typedef struct {
    Txn txn;
    Reach reach;
    Permits permits;
} Table;

static Stack units(int kind, int64_t count) {
    return (Stack){catalog->items.at[kind], count};
}

static void lay(Inventory *inventory, const char *container, uint32_t index, Stack stack) {
    slot_set((SlotRef){inventory_container(inventory, slice_of(container)), index}, stack);
}

static void lay_pouch(Inventory *inventory, const char *container, uint32_t index) {
    Stack pouch = stack_with_slot(units(POUCH, 1), 0, units(GEM, 6));
    lay(inventory, container, index, pouch);
    stack_release(pouch);
}

static void table_open(Table *table) {
    *table = (Table){.reach.chest_count = 1};
    table->reach.own =
        inventory_create_player(slice_of("ann"), catalog_layout(catalog, slice_of(DEFAULT_LAYOUT)));
    Inventory *chest =
        inventory_create_chest(slice_of("box"), catalog_chest_layout(catalog, slice_of("bank")), 0);
    table->reach.chests[0] = (OpenChest){CHEST, chest, &table->permits};
}

static void table_close(Table *table) {
    txn_rewind(&table->txn, 0);
    txn_free(&table->txn);
    inventory_destroy(table->reach.own);
    inventory_destroy(table->reach.chests[0].inventory);
    free(table->permits.at);
}

static Reason ask(Table *table, const Section *operation) {
    PlayerAction action = {&table->txn, catalog, &table->reach};
    Reason reason = action_run(&action, operation);
    if (!reason) {
        reason = judge_writes(&table->txn, 0, &table->reach);
    }
    if (reason) {
        txn_rewind(&table->txn, 0);
    }
    return reason;
}

static Place own(int64_t slot) {
    return (Place){OWN_INVENTORY, .slot = slot};
}

static Place in(const char *container, int64_t slot) {
    return (Place){CHEST, slice_of(container), slot};
}

static Section move(Place from, Place to) {
    return *SECTION_OF(MOVE, move, from, to, COUNT_MAX, .up_to = true);
}

typedef struct {
    const char *name;
    Section operation;
    int64_t needs; // verbs
    int64_t withdraws;
    bool holds_wood;
    bool passes_over; // what it may not do, and so succeeds
} Path;

static void set_for_path(Table *table, const Path *path, Permit permit) {
    table_open(table);
    Inventory *chest = table->reach.chests[0].inventory;
    lay(chest, "tab", 0, units(WOOD, 4));
    lay(chest, "tab", 1, units(SWORD, 1));
    lay_pouch(chest, "tab", 2);
    lay(chest, "grid", 0, units(SWORD, 1));
    lay(chest, "shelf", 0, units(GEM, 2));
    lay(table->reach.own, "main", 0, units(WOOD, 7));
    Stack worn = stack_create(catalog->items.at[SWORD], 1);
    lay(table->reach.own, "main", 2, worn);
    stack_release(worn);
    slot_set(inventory_cursor(table->reach.own), path->holds_wood ? units(WOOD, 2) : (Stack){0});
    LIST_ADD(table->permits, permit);
}

static void check_verbs(const Path *path, unsigned verbs) {
    Table table;
    set_for_path(&table, path, (Permit){.verbs = verbs, .quota = 99, .left = 99});
    bool may = (verbs & path->needs) == path->needs;
    Reason reason = ask(&table, &path->operation);
    bool is_changed = false;
    LIST_EACH (i, table.txn.writes) {
        is_changed |= table.txn.writes.at[i].ref.container->inventory != table.reach.own;
    }
    if (reason != (may || path->passes_over ? REASON_OK : REASON_NOT_ALLOWED) ||
        is_changed != may || table.permits.at[0].spent != (may ? path->withdraws : 0)) {
        fail_msg("%s, with the verbs %u: %s, and %d withdrawn", path->name, verbs,
                 reason_name(reason), (int)table.permits.at[0].spent);
    }
    table_close(&table);
}

// With one unit too few left, it is refused, or takes less.
static void check_quota(const Path *path) {
    Table table;
    set_for_path(&table, path,
                 (Permit){.verbs = MAY_ALL, .quota = 99, .left = path->withdraws - 1});
    int type = path->operation.type;
    bool takes_less = type == SECTION_SHIFT || type == SECTION_GATHER || type == SECTION_TAKE_ALL;
    assert_int_equal(ask(&table, &path->operation), takes_less ? REASON_OK : REASON_OVER_QUOTA);
    assert_int_equal(table.permits.at[0].spent, takes_less ? path->withdraws - 1 : 0);
    table_close(&table);
}

static void each_path_needs_just_its_verbs(void **state) {
    (void)state;
    enum { IN = MAY_DEPOSIT, OUT = MAY_WITHDRAW };
    Packer places = {0};
    wire_pack(&places, FIELD_PLACES, &(Place){OWN_INVENTORY, .slot = 4});
    wire_pack(&places, FIELD_PLACES, &(Place){CHEST, slice_of("tab"), 3});
    const Path paths[] = {
        {"pick up", *SECTION_OF(CLICK, click, in("tab", 0)), OUT, 4},
        {"pick up half", *SECTION_OF(CLICK, click, in("tab", 0), .right = true), OUT, 2},
        {"pick up a bag", *SECTION_OF(CLICK, click, in("tab", 2)), OUT, 7},
        {"put down", *SECTION_OF(CLICK, click, in("tab", 3)), IN, .holds_wood = true},
        {"merge", *SECTION_OF(CLICK, click, in("tab", 0)), IN, .holds_wood = true},
        {"swap by click", *SECTION_OF(CLICK, click, in("tab", 1)), IN | OUT, 1, true},
        {"put on a shelf", *SECTION_OF(CLICK, click, in("shelf", 3)), IN, .holds_wood = true},
        {"drag", *SECTION_OF(DRAG, drag, .places = wire_packed(&places)), IN, .holds_wood = true},
        {"gather", *SECTION_OF(GATHER, gather, in("tab", 0), CHEST), OUT, 4, false, true},
        {"shift out", *SECTION_OF(SHIFT, shift, in("tab", 0), CHEST), OUT, 4},
        {"shift in", *SECTION_OF(SHIFT, shift, own(0), CHEST), IN},
        {"move out", move(in("tab", 0), own(4)), OUT, 4},
        {"move off a shelf", move(in("shelf", 0), own(4)), OUT, 2},
        {"move in", move(own(0), in("tab", 3)), IN},
        {"move within", move(in("tab", 2), in("tab", 3)), MAY_ARRANGE},
        {"swap within", move(in("tab", 0), in("tab", 1)), MAY_ARRANGE},
        {"move across", move(in("tab", 0), in("shelf", 1)), IN | OUT, 4},
        {"swap across", move(in("tab", 0), in("shelf", 0)), IN | OUT, 6},
        {"swap for the like", move(own(2), in("tab", 1)), IN | OUT, 1},
        {"swap for more", *SECTION_OF(HOTBAR_SWAP, hotbar_swap, in("tab", 0), 0), IN | OUT, 4},
        {"onto the hotbar", *SECTION_OF(HOTBAR_SWAP, hotbar_swap, in("tab", 0), 1), OUT, 4},
        {"off the hotbar", *SECTION_OF(HOTBAR_SWAP, hotbar_swap, in("tab", 3), 0), IN},
        {"take all", *SECTION_OF(TAKE_ALL, take_all, CHEST), OUT, 15},
        {"deposit all", *SECTION_OF(DEPOSIT, deposit, CHEST), IN},
        {"quick stack", *SECTION_OF(DEPOSIT, deposit, CHEST, .only_known = true), IN},
        {"sort", *SECTION_OF(SORT, sort, CHEST, slice_of("tab")), MAY_ARRANGE},
        {"turn", *SECTION_OF(TURN, turn, in("grid", 0)), MAY_ARRANGE},
        {"discard", *SECTION_OF(DISCARD, discard, in("tab", 0), 3), MAY_DISCARD},
        {"discard off a shelf", *SECTION_OF(DISCARD, discard, in("shelf", 0), 1), MAY_DISCARD},
    };
    for (const Path *path = paths; path < paths + COUNT_OF(paths); path++) {
        for (unsigned verbs = MAY_VIEW; verbs <= MAY_ALL; verbs += 2) {
            check_verbs(path, verbs);
        }
        if (path->withdraws) {
            check_quota(path);
        }
    }
    buffer_free(&places.bytes);
}

static void fill_randomly(Inventory *inventory, const char *container, uint64_t *random) {
    bool is_grid = strcmp(container, "grid") == 0;
    for (uint32_t index = 0; index < SLOTS; index++) {
        int kind = (int)random_below(random, KINDS + 2);
        if (kind == POUCH) {
            lay_pouch(inventory, container, index);
        } else if (kind < SWORD || (kind == SWORD && !is_grid)) {
            int64_t count = kind == SWORD ? 1 : 1 + random_below(random, 10);
            lay(inventory, container, index, units(kind, count));
        }
    }
}

// Containers that are hidden are filled from the second seed.
static void set_randomly(Table *table, uint64_t random, uint64_t hidden) {
    table_open(table);
    fill_randomly(table->reach.own, "main", &random);
    if (random_below(&random, 2)) {
        slot_set(inventory_cursor(table->reach.own), units(WOOD, 3));
    }
    LIST_ADD(table->permits, (Permit){0});
    for (size_t i = 0; i < CONTAINERS; i++) {
        Permit permit = {.verbs = random_below(&random, 4) ? random_below(&random, 32) | 1 : 0};
        slice_copy_text(slice_of(KEYS[i]), permit.container, sizeof permit.container);
        permit.quota = permit.verbs & MAY_WITHDRAW ? 12 : 0;
        permit.left = random_below(&random, (uint64_t)permit.quota + 1);
        LIST_ADD(table->permits, permit);
        fill_randomly(table->reach.chests[0].inventory, KEYS[i], permit.verbs ? &random : &hidden);
    }
}

static Place random_place(uint64_t *random) {
    uint32_t container = random_below(random, CONTAINERS + 1);
    int64_t slot = random_below(random, SLOTS);
    return container < CONTAINERS ? in(KEYS[container], slot) : own(slot);
}

static Section random_request(uint64_t *random) {
    Place place = random_place(random);
    Place other = random_place(random);
    int64_t flag = random_below(random, 2);
    const Section requests[] = {
        *SECTION_OF(CLICK, click, place, flag),
        *SECTION_OF(SHIFT, shift, place, CHEST),
        *SECTION_OF(GATHER, gather, place, flag * CHEST),
        *SECTION_OF(MOVE, move, place, other, 2, flag),
        move(place, other),
        *SECTION_OF(HOTBAR_SWAP, hotbar_swap, place, flag),
        *SECTION_OF(TAKE_ALL, take_all, CHEST),
        *SECTION_OF(DEPOSIT, deposit, CHEST, flag),
        *SECTION_OF(SORT, sort, place.inventory, place.container),
        *SECTION_OF(TURN, turn, place),
        *SECTION_OF(DISCARD, discard, place, 2, flag),
        *SECTION_OF(DROP, drop, place, 2, flag),
        *SECTION_OF(USE, use, place),
        *SECTION_OF(COMBINE, combine, place, other),
    };
    return requests[random_below(random, COUNT_OF(requests))];
}

// By the totals before and after, which the judge does not use. Returns the units that left.
static int64_t check_totals(const Table *table, size_t index, bool is_discard) {
    const Container *container = table->reach.chests[0].inventory->containers.at[index];
    const Permit *permit = &table->permits.at[1 + index];
    int64_t lost = 0;
    for (int kind = 0; kind < KINDS; kind++) {
        const Item *item = catalog->items.at[kind];
        int64_t gain = container_total(&table->txn, container, item) -
                       container_total(&CONFIRMED, container, item);
        assert_true(gain <= 0 || permit->verbs & MAY_DEPOSIT);
        assert_true(gain >= 0 || permit->verbs & (is_discard ? MAY_DISCARD : MAY_WITHDRAW));
        lost += MAX_OF(-gain, 0) * (kind == POUCH ? 7 : 1);
    }
    assert_in_range(permit->spent, is_discard ? 0 : lost, permit->left);
    return lost;
}

static int64_t commit_and_hash_what_is_seen(Table *table) {
    txn_commit(&table->txn, NULL, NULL);
    Reach seen = table->reach;
    Inventory narrowed = permits_narrow(&table->permits, seen.chests[0].inventory);
    seen.chests[0].inventory = &narrowed;
    int64_t hash = snapshot_hash(&seen);
    narrowed_free(&narrowed);
    return hash;
}

static void no_request_exceeds_the_permits_or_depends_on_what_is_hidden(void **state) {
    (void)state;
    uint64_t random = 22;
    int64_t lost = 0;
    int over_quota = 0;
    for (int round = 0; round < 20000; round++) {
        Section request = random_request(&random);
        Table twins[2];
        set_randomly(&twins[0], random, random + 1);
        set_randomly(&twins[1], random, random + 2);
        Reason reason = ask(&twins[0], &request);
        assert_int_equal(ask(&twins[1], &request), reason);
        over_quota += reason == REASON_OVER_QUOTA;
        for (size_t i = 0; i < CONTAINERS; i++) {
            lost += check_totals(&twins[0], i, request.type == SECTION_DISCARD);
        }
        assert_int_equal(commit_and_hash_what_is_seen(&twins[0]),
                         commit_and_hash_what_is_seen(&twins[1]));
        table_close(&twins[0]);
        table_close(&twins[1]);
    }
    assert_true(lost > 2000 && over_quota > 100);
}

int main(void) {
    Faults faults = {0};
    catalog = catalog_parse(&(CatalogFile){"c.json", slice_of(CATALOG)}, 1, &faults);
    REQUIRE(catalog != NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_path_needs_just_its_verbs),
        cmocka_unit_test(no_request_exceeds_the_permits_or_depends_on_what_is_hidden),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    catalog_destroy(catalog);
    return failures;
}
