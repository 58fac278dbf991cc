// Random inventories go through random play, random layouts, and export and import. After each step
// nothing is lost, and no container breaks a rule.
#include "census.h"
#include "cmocka_all.h"
#include "formats/export.h"
#include "random.h"
#include "rules/action.h"
#include "rules/auto_arrange.h"
#include "rules/import.h"
#include "rules/relayout.h"

typedef struct {
    uint64_t random;
    Catalog *catalog;
    Inventory *player;
    int64_t serials;
    Txn txn;
    Census seen; // sums, to show that the hard cases arose
} Trial;

static void commit(Trial *trial, Inventory *next) {
    auto_arrange(&trial->txn, true);
    txn_commit(&trial->txn, NULL, NULL);
    if (next) {
        inventory_destroy(trial->player);
        trial->player = next;
    }
    LIST_EACH (i, trial->player->containers) {
        trial->player->containers.at[i]->is_locked = false;
    }
}

static Place random_place(Trial *trial) {
    const Containers *all = &trial->player->containers;
    const Container *container = all->at[random_below(&trial->random, all->count)];
    uint32_t capacity = container_capacity(&CONFIRMED, container);
    return (Place){OWN_INVENTORY, slice_of(container->key),
                   random_below(&trial->random, MIN_OF(capacity, 12) + 1)};
}

static Section random_operation(Trial *trial) {
    Place from = random_place(trial);
    Place to = random_place(trial);
    int64_t number = random_below(&trial->random, 3);
    switch (random_below(&trial->random, 9)) {
    case 0:
        return *SECTION_OF(CLICK, click, from, number == 0);
    case 1:
        return *SECTION_OF(SHIFT, shift, from);
    case 2:
        return *SECTION_OF(GATHER, gather, from);
    case 3:
        return *SECTION_OF(SORT, sort, OWN_INVENTORY, from.container);
    case 4:
        return *SECTION_OF(TURN, turn, from);
    case 5:
        return *SECTION_OF(BELT, belt, number, from);
    default:
        return *SECTION_OF(MOVE, move, from, to, number ? COUNT_MAX : 1, true, number == 2);
    }
}

static void add_and_play(Trial *trial) {
    for (int i = 0; i < 4; i++) {
        const Item *item = trial->catalog->items.at[random_below(&trial->random, RANDOM_ITEMS)];
        inventory_insert_new(&trial->txn, trial->player,
                             (Amount){item, 1 + random_below(&trial->random, item->max_stack + 1)});
        commit(trial, NULL);
    }
    for (int i = 0; i < 40; i++) {
        Census before = census_take(trial->player);
        Section operation = random_operation(trial);
        action_run(&(PlayerAction){&trial->txn, trial->catalog, &(Reach){.own = trial->player}},
                   &operation);
        commit(trial, NULL);
        assert_nothing_lost(before, census_take(trial->player));
    }
}

static void change_layout(Trial *trial) {
    Census before = census_take(trial->player);
    Inventory *next =
        inventory_create_like(trial->player, random_layout(trial->catalog, &trial->random));
    int64_t past_end = 0;
    assert_int_equal(inventory_relayout(&trial->txn, trial->player, next, &past_end), REASON_OK);
    commit(trial, next);
    Census after = census_take(trial->player);
    assert_int_equal(after.past_end, past_end);
    trial->seen.past_end += after.past_end;
    trial->seen.in_bags += after.in_bags;
    trial->seen.turned += after.turned;
    assert_nothing_lost(before, after);
}

static void export_and_import(Trial *trial) {
    Buffer texts[2] = {{0}};
    Census before = census_take(trial->player);
    inventory_export(&texts[0], trial->player, trial->txn.now_ms);
    Inventory *other =
        inventory_create_player(slice_of("bob"), random_layout(trial->catalog, &trial->random));
    Inventory *next = NULL;
    Problem problem;
    cJSON *top = import_parse(buffer_slice(&texts[0]), &problem);
    if (inventory_import(&trial->txn, trial->catalog, other, top, &next, &problem)) {
        fail_msg("%s in %s", problem.text, buffer_text(&texts[0]));
    }
    cJSON_Delete(top);
    txn_commit(&trial->txn, NULL, NULL);
    commit(trial, next);
    inventory_export(&texts[1], trial->player, trial->txn.now_ms);
    assert_string_equal(buffer_text(&texts[0]), buffer_text(&texts[1]));
    assert_nothing_lost(before, census_take(trial->player));
    inventory_destroy(other);
    buffer_free(&texts[0]);
    buffer_free(&texts[1]);
}

static void nothing_is_lost_and_no_rule_is_broken(void **state) {
    (void)state;
    Trial trial = {.random = 1};
    trial.txn.last_serial = &trial.serials;
    for (int round = 0; round < 400; round++) {
        trial.catalog = random_catalog(&trial.random);
        commit(&trial, inventory_create_player(slice_of("alice"),
                                               random_layout(trial.catalog, &trial.random)));
        for (int step = 0; step < 8; step++) {
            add_and_play(&trial);
            export_and_import(&trial);
            change_layout(&trial);
            export_and_import(&trial);
        }
        inventory_destroy(trial.player);
        trial.player = NULL;
        catalog_destroy(trial.catalog);
    }
    assert_true(trial.seen.past_end > 100 && trial.seen.in_bags > 100 && trial.seen.turned > 100);
    txn_free(&trial.txn);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_is_lost_and_no_rule_is_broken)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
