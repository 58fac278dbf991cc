// Random play with food, by every path that the rules have. No step gains freshness, none loses
// more than rounding explains, and spoiling gives the same however seldom it is looked for.
#include "catalog/catalog_parse.h"
#include "cmocka_all.h"
#include "documents/saved_ages.h"
#include "formats/export.h"
#include "formats/snapshot.h"
#include "formats/stack_bytes.h"
#include "random.h"
#include "rules/action.h"
#include "rules/auto_arrange.h"
#include "rules/bulk_move.h"
#include "rules/import.h"
#include "rules/relayout.h"
#include "rules/spoil.h"
#include "transaction/worst_ages.h"

#define CATALOG(grain)                                                                             \
    "{'items':[{'key':'meat','max_stack':20,'spoils_after':600,'spoils_into':'stale'},"            \
    "{'key':'stale','max_stack':20,'spoils_after':100,'spoils_into':'rot'},"                       \
    "{'key':'rot','max_stack':3,'spoils_after':900},"                                              \
    "{'key':'box','opens':{'slots':3,'slows_spoiling':7}},{'key':'sack','opens':{'slots':3}},"     \
    "{'key':'ice','opens':{'slots':2,'stops_spoiling':true}}" grain "],"                           \
    "'layouts':[{'key':'default','containers':[{'key':'main','slots':8},"                          \
    "{'key':'cold','slots':4,'slows_spoiling':3,'sorted':true},"                                   \
    "{'key':'bags','slots':2,'holds_bags':true}]},"                                                \
    "{'key':'other','containers':[{'key':'main','slots':9,'slows_spoiling':1000},"                 \
    "{'key':'cold','slots':6,'stops_spoiling':true},"                                              \
    "{'key':'bags','slots':1,'holds_bags':true,'slows_spoiling':3}]},"                             \
    "{'key':'huge','containers':[{'key':'main','slots':4096}]}]}"
#define GRAIN "'max_stack':2147483647,'spoils_after':2147483647}"

// Freshness is summed in parts of a millisecond that every slowing above divides.
enum { PARTS = 21000 };

__extension__ typedef __int128 Wide;

typedef struct {
    uint64_t random;
    Catalog *catalog;
    Inventory *player;
    Inventory *chest;
    int64_t serials;
    Txn txn;
} Trial;

typedef struct {
    Wide freshness;
    int64_t units;
} Sum;

static Catalog *parse(const char *quoted) {
    char *text = alloc_text(quoted);
    for (char *at = text; (at = strchr(at, '\'')); at++) {
        *at = '"';
    }
    Faults faults = {0};
    Catalog *catalog = catalog_parse(&(CatalogFile){"c.json", slice_of(text)}, 1, &faults);
    assert_non_null(catalog);
    buffer_free(&faults.lines);
    free(text);
    return catalog;
}

static void begin(Trial *trial, uint64_t seed, const char *layout) {
    *trial = (Trial){seed, parse(CATALOG(",{'key':'grain'," GRAIN))};
    trial->player =
        inventory_create_player(slice_of("ann"), catalog_layout(trial->catalog, slice_of(layout)));
    trial->chest = inventory_create_chest(slice_of("box"), NULL, 5);
    trial->txn = (Txn){.last_serial = &trial->serials, .now_ms = INT64_C(1800000000000)};
}

static void end(Trial *trial) {
    txn_free(&trial->txn);
    inventory_destroy(trial->player);
    inventory_destroy(trial->chest);
    catalog_destroy(trial->catalog);
}

static void commit(Trial *trial) {
    auto_arrange(&trial->txn, true);
    txn_commit(&trial->txn, NULL, NULL);
}

static void replace(Inventory **inventory, Inventory *next) {
    inventory_destroy(*inventory);
    *inventory = next;
}

static const Item *item_of(const Trial *trial, const char *key) {
    return catalog_item(trial->catalog, slice_of(key));
}

static void add_to_sum(Sum *sum, Stack stack, int64_t now_ms) {
    Age age = stack_age(stack);
    assert_true(age.slowing || !stack.count || !stack.item->spoils_after_ms);
    if (age.slowing == SLOWING_STOPPED) {
        sum->freshness += (Wide)stack.count * age.time_ms * PARTS;
    } else if (age.slowing) {
        sum->freshness +=
            (Wide)stack.count * MAX_OF(age.time_ms - now_ms, 0) * (PARTS / age.slowing);
    }
    sum->units += age.slowing ? stack.count : 0;
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        add_to_sum(sum, stack_inside(stack, i), now_ms);
    }
}

// The catalogs here never change a slowing, so each stack has that of its slot.
static void assert_slowed(Stack stack, int64_t slowing, const ContainerPlan *plan, int64_t now_ms) {
    slowing = plan ? MAX_OF(slowing, plan->slowing) : slowing;
    Age age = stack_age(stack);
    assert_true(age.slowing == 0 || age.slowing == slowing ||
                (age_is_running(age) && age.time_ms <= now_ms));
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        assert_slowed(stack_inside(stack, i), slowing, stack.item->opens, now_ms);
    }
}

static Sum sum_of(const Trial *trial) {
    Sum sum = {0};
    for (int i = 0; i < 2; i++) {
        Walk walk = walk_over(&CONFIRMED, i ? trial->chest : trial->player, PURPOSES_ALL);
        while (walk_next(&walk)) {
            if (!container_is_window(walk.ref.container)) {
                add_to_sum(&sum, walk.stack, trial->txn.now_ms);
                assert_slowed(walk.stack, 1, walk.ref.container->plan, trial->txn.now_ms);
            }
        }
    }
    return sum;
}

static void spoil(Trial *trial, const Inventory *inventory) {
    int64_t now_ms = trial->txn.now_ms;
    Tally made = {0};
    inventory_spoil(&trial->txn, inventory, now_ms, &made);
    commit(trial);
    tally_free(&made);
    for (Walk walk = walk_over(&CONFIRMED, inventory, PURPOSES_ALL); walk_next(&walk);) {
        assert_true(stack_first_spoils_ms(walk.stack) > now_ms);
    }
}

static Place random_place(Trial *trial) {
    bool is_chest = random_below(&trial->random, 5) == 0;
    const Containers *all = &(is_chest ? trial->chest : trial->player)->containers;
    const Container *container = all->at[random_below(&trial->random, all->count)];
    uint32_t capacity = container_capacity(&CONFIRMED, container);
    return (Place){is_chest, slice_of(container->key),
                   random_below(&trial->random, MAX_OF(capacity, 1))};
}

static void act(Trial *trial, const Section *operation) {
    Reach reach = {trial->player, {{1, trial->chest}}, 1};
    action_run(&(PlayerAction){&trial->txn, trial->catalog, &reach}, operation);
    commit(trial);
}

static void play(Trial *trial) {
    Place from = random_place(trial);
    Place to = random_place(trial);
    int64_t coin = random_below(&trial->random, 2);
    Packer places = {0};
    wire_pack(&places, FIELD_PLACES, &from);
    wire_pack(&places, FIELD_PLACES, &to);
    const Section *choices[] = {
        SECTION_OF(CLICK, click, from, coin),
        SECTION_OF(SHIFT, shift, from, coin),
        SECTION_OF(GATHER, gather, from, coin),
        SECTION_OF(DRAG, drag, coin, wire_packed(&places)),
        SECTION_OF(SORT, sort, from.inventory, from.container),
        coin ? SECTION_OF(TAKE_ALL, take_all, 1) : SECTION_OF(DEPOSIT, deposit, 1),
        SECTION_OF(MOVE, move, from, to, COUNT_MAX, true),
        SECTION_OF(MOVE, move, from, to, 1 + random_below(&trial->random, coin ? 3 : COUNT_MAX),
                   true),
    };
    act(trial, choices[random_below(&trial->random, COUNT_OF(choices))]);
    buffer_free(&places.bytes);
}

// As a trade, a transfer and a claim do it.
static void move_in_bulk(Trial *trial) {
    BulkMove move = {&trial->txn, &(Keep){0}};
    Scope from = scope_of_all(trial->chest);
    Scope to = scope_of_all(trial->player);
    bulk_move_lift(&move, &from, &to, COUNT_MAX);
    if (bulk_move_finish(&move, bulk_move_put_down(&move, &to))) {
        txn_rewind(&trial->txn, 0);
    }
    commit(trial);
}

static void change_layout(Trial *trial) {
    Slice key = slice_of(random_below(&trial->random, 2) ? "default" : "other");
    Inventory *next = inventory_create_like(trial->player, catalog_layout(trial->catalog, key));
    assert_int_equal(inventory_relayout(&trial->txn, trial->player, next, &(int64_t){0}), 0);
    commit(trial);
    replace(&trial->player, next);
}

static void import(Trial *trial, Buffer *text) {
    Inventory *next = NULL;
    Problem problem;
    cJSON *top = import_parse(buffer_slice(text), &problem);
    if (inventory_import(&trial->txn, trial->catalog, trial->player, top, &next, &problem)) {
        fail_msg("%s in %s", problem.text, buffer_text(text));
    }
    commit(trial);
    replace(&trial->player, next);
    cJSON_Delete(top);
}

static void use_catalog(Trial *trial, const char *text) {
    Catalog *next = parse(text);
    const Layout *layout = catalog_layout(next, slice_of(trial->player->layout->key));
    replace(&trial->player, inventory_rebase(trial->player, next, layout));
    replace(&trial->chest, inventory_rebase(trial->chest, next, NULL));
    catalog_destroy(trial->catalog);
    trial->catalog = next;
}

static void lose_and_rename_grain(Trial *trial) {
    use_catalog(trial, CATALOG(""));
    for (int i = 0; i < 5; i++) {
        play(trial);
    }
    use_catalog(trial, CATALOG(",{'key':'corn','was':['grain']," GRAIN));
    use_catalog(trial, CATALOG(",{'key':'grain','was':['corn']," GRAIN));
}

static void assert_saved_and_sent_whole(Trial *trial) {
    Buffer sent = {0};
    snapshot_put_inventory(&sent, 0, trial->player);
    SnapshotReader reader = {trial->catalog};
    Section section;
    for (Reader rest = reader_of(buffer_slice(&sent)); rest.rest.size;) {
        assert_true(wire_get(&rest, &section) == REASON_OK && snapshot_read(&reader, &section));
    }
    REQUIRE(reader.inventories.count == 1 && reader.inventories.at != NULL);
    for (Walk walk = walk_over(&CONFIRMED, trial->player, PURPOSES_ALL); walk_next(&walk);) {
        Container *mirrored = inventory_container(reader.inventories.at[0].inventory,
                                                  slice_of(walk.ref.container->key));
        assert_true(stacks_are_equal(walk.stack,
                                     txn_read(&CONFIRMED, (SlotRef){mirrored, walk.ref.index})));
        Buffer cell = {0};
        stack_encode(&cell, walk.stack);
        saved_ages_put(&cell, walk.stack);
        Reader saved = reader_of(buffer_slice(&cell));
        Stack loaded;
        assert_true(stack_decode(&saved, trial->catalog, &loaded));
        assert_false(saved.rest.size && saved_ages_read((Slice){saved.rest.data, 11}, &loaded));
        assert_true(saved_ages_read(saved.rest, &loaded) && stacks_are_equal(loaded, walk.stack));
        stack_release(loaded);
        buffer_free(&cell);
    }
    snapshot_reader_free(&reader);
    buffer_free(&sent);
}

static void add_something(Trial *trial) {
    static const char *const KEYS[] = {"meat", "meat", "meat", "grain", "box", "sack", "ice"};
    const Item *item = item_of(trial, KEYS[random_below(&trial->random, COUNT_OF(KEYS))]);
    if (inventory_stacks(&CONFIRMED, trial->player) < 14) {
        inventory_insert_new(&trial->txn, trial->player,
                             (Amount){item, 1 + random_below(&trial->random, item->max_stack)});
        commit(trial);
    }
}

// The export is from before the time passes. It has no clock, so an import must not bring that time
// back.
static void take_step(Trial *trial) {
    uint32_t choice = random_below(&trial->random, 200);
    Buffer exported = {0};
    if (choice < 4) {
        inventory_export(&exported, trial->player, EXPORT_WITHOUT_CLOCK);
    }
    trial->txn.now_ms += random_below(&trial->random, 4000);
    spoil(trial, trial->player);
    spoil(trial, trial->chest);
    Sum before = sum_of(trial);
    if (choice < 4) {
        import(trial, &exported);
    } else if (choice < 8) {
        change_layout(trial);
    } else if (choice < 12) {
        move_in_bulk(trial);
    } else if (choice == 12) {
        lose_and_rename_grain(trial);
    } else if (choice < 20) {
        assert_saved_and_sent_whole(trial);
    } else {
        play(trial);
    }
    Sum after = sum_of(trial);
    // An import brings back what has spoilt meanwhile, without the life of its product.
    assert_true(after.freshness <= before.freshness);
    assert_true(choice < 4 || after.units == before.units);
    assert_true(choice < 4 ||
                before.freshness - after.freshness <= (Wide)before.units * PARTS * 10);
    buffer_free(&exported);
}

static void no_step_gains_freshness(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        Trial trial;
        begin(&trial, seed, "default");
        for (int step = 0; step < 1000; step++) {
            if (step % 10 == 0) {
                add_something(&trial);
            }
            take_step(&trial);
        }
        end(&trial);
    }
}

// The other world's clock is far behind, or far ahead.
static void an_export_is_as_fresh_in_another_world(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        Trial trial;
        begin(&trial, seed, seed % 4 < 2 ? "default" : "other");
        for (int step = 0; step < 100; step++) {
            add_something(&trial);
            take_step(&trial);
        }
        Trial other;
        begin(&other, seed, "default");
        other.txn.now_ms = seed % 2 ? 0 : trial.txn.now_ms * 2;
        replace(&trial.chest, inventory_create_chest(slice_of("empty"), NULL, 1));
        Buffer exported = {0};
        inventory_export(&exported, trial.player, trial.txn.now_ms);
        import(&other, &exported);
        assert_true(sum_of(&other).freshness == sum_of(&trial).freshness);
        assert_int_equal(sum_of(&other).units, sum_of(&trial).units);
        buffer_free(&exported);
        end(&other);
        end(&trial);
    }
}

static SlotRef slot_at(const Trial *trial, const char *container, uint32_t index) {
    return (SlotRef){inventory_container(trial->player, slice_of(container)), index};
}

static void put_new(Trial *trial, SlotRef ref, const char *key, int64_t count, int64_t ago_ms) {
    Stack units = stack_made_at((Stack){item_of(trial, key), count}, trial->txn.now_ms - ago_ms);
    assert_int_equal(slot_put(&trial->txn, ref, &units), count);
    stack_release(units);
    commit(trial);
}

static int64_t left_ms(const Trial *trial, SlotRef ref) {
    return age_left_ms(stack_age(txn_read(&CONFIRMED, ref)), trial->txn.now_ms, 1);
}

static void the_mean_is_exact_at_the_largest_counts(void **state) {
    (void)state;
    Trial trial;
    begin(&trial, 1, "other");
    SlotRef ref = slot_at(&trial, "main", 0);
    int64_t life_ms = item_of(&trial, "grain")->spoils_after_ms * 1000;
    int64_t ago_ms = INT64_C(1700000000001);
    put_new(&trial, ref, "grain", 1000000000, ago_ms);
    put_new(&trial, ref, "grain", COUNT_MAX - 1000000000, 0);
    Wide mean = ((Wide)life_ms * COUNT_MAX - (Wide)ago_ms * 1000000000) / COUNT_MAX;
    assert_int_equal(stack_age(txn_read(&CONFIRMED, ref)).time_ms - trial.txn.now_ms, mean);
    end(&trial);
}

// No time passes, so all that is lost is lost to rounding.
static void a_million_moves_gain_nothing_and_lose_little(void **state) {
    (void)state;
    Trial trial;
    begin(&trial, 1, "other");
    SlotRef refs[] = {slot_at(&trial, "main", 0), slot_at(&trial, "cold", 0),
                      slot_at(&trial, "cursor", 0)};
    for (size_t i = 0; i < COUNT_OF(refs); i++) {
        put_new(&trial, refs[i], "meat", 6, (int64_t)i * 123457);
    }
    Sum before = sum_of(&trial);
    for (uint32_t i = 0; i < 1000000; i++) {
        uint32_t from = random_below(&trial.random, 3);
        slot_pour(&trial.txn, refs[from], refs[(from + 1 + i % 2) % 3], 1 + i % 5, false);
        txn_commit(&trial.txn, NULL, NULL);
    }
    Sum after = sum_of(&trial);
    assert_true(after.freshness <= before.freshness);
    assert_true(before.freshness - after.freshness < (Wide)before.units * PARTS * 100);
    end(&trial);
}

static void a_bag_is_rebuilt_only_if_its_ages_change(void **state) {
    (void)state;
    Trial trial;
    begin(&trial, 1, "default");
    SlotRef worn = slot_at(&trial, "bags", 0);
    SlotRef cold = slot_at(&trial, "cold", 0);
    put_new(&trial, worn, "box", 1, 0);
    put_new(&trial, slot_at(&trial, "bags/0", 0), "meat", 1, 0);
    const Traits *before = txn_read(&CONFIRMED, worn).traits;
    assert_int_equal(slot_pour(&trial.txn, worn, cold, 1, false), 1);
    assert_ptr_equal(txn_read(&trial.txn, cold).traits, before);
    commit(&trial);
    end(&trial);
}

static void catching_up_is_the_same_in_one_step_as_in_many(void **state) {
    (void)state;
    Trial trial;
    begin(&trial, 1, "huge");
    for (uint32_t i = 0; i < SLOTS_MAX; i++) {
        put_new(&trial, slot_at(&trial, "main", i), "meat", 1 + i % 20, (int64_t)i * 100);
    }
    Inventory *away = inventory_copy(trial.player);
    for (int step = 0; step < 14; step++) {
        trial.txn.now_ms += 100000;
        spoil(&trial, trial.player);
    }
    spoil(&trial, away);
    assert_true(snapshots_are_equal(away, trial.player));
    assert_int_equal(inventory_stacks(&CONFIRMED, away), 2000);
    assert_int_equal(left_ms(&trial, slot_at(&trial, "main", 19)), 200000 - 1900);
    assert_int_equal(txn_read(&CONFIRMED, slot_at(&trial, "main", 19)).count, 20);
    inventory_destroy(away);
    end(&trial);
}

static void assert_worst_of_three(const Age ages[3], int64_t now_ms, Age expected) {
    const Item item = {0};
    for (int first = 0; first < 3; first++) {
        WorstAges worst = {0};
        for (int i = 0; i < 3; i++) {
            worst_ages_note(&worst, &item, ages[(first + i) % 3], now_ms);
        }
        assert_true(ages_are_equal(worst_age_of(&worst, &item), expected));
        worst_ages_clear(&worst);
    }
}

static void the_worst_age_is_the_same_in_any_order(void **state) {
    (void)state;
    assert_worst_of_three((Age[]){{300, 1}, {400, 2}, {500, 1}}, 500, (Age){300, 1});
    assert_worst_of_three((Age[]){{1004, 7}, {2000, 3}, {2000, 2}}, 1000, (Age){1001, 2});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_step_gains_freshness),
        cmocka_unit_test(an_export_is_as_fresh_in_another_world),
        cmocka_unit_test(the_mean_is_exact_at_the_largest_counts),
        cmocka_unit_test(a_million_moves_gain_nothing_and_lose_little),
        cmocka_unit_test(a_bag_is_rebuilt_only_if_its_ages_change),
        cmocka_unit_test(catching_up_is_the_same_in_one_step_as_in_many),
        cmocka_unit_test(the_worst_age_is_the_same_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
