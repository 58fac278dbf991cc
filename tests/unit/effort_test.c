// A rule that moves many stacks looks at only a few slots for each. That is counted, and not timed.
#include "catalog/catalog_parse.h"
#include "cmocka_all.h"
#include "rules/auto_arrange.h"
#include "rules/placing.h"

enum { SLOTS = 4096, READS_FOR_A_STACK_MAX = 40 };

typedef struct {
    Catalog *catalog;
    Inventory *player;
    Inventory *chest;
    TxnEffort effort;
    Txn txn;
} Scene;

static int set_up(void **state) {
    static const char CATALOG[] =
        "{\"items\": [{\"key\": \"herb\", \"type\": \"gear\", \"max_stack\": 10, \"merges_tags\": "
        "true,"
        "            \"weight\": 1},"
        "  {\"key\": \"pouch\", \"type\": \"gear\", \"opens\": {\"slots\": 64}}],"
        " \"layouts\": [{\"key\": \"default\", \"containers\": [{\"key\": \"main\", \"grid\": [64, "
        "64]}]},"
        "  {\"key\": \"light\", \"containers\": [{\"key\": \"main\", \"slots\": 4096,"
        "                                   \"max_weight\": 4096}]},"
        "  {\"key\": \"picky\", \"containers\": ["
        "    {\"key\": \"main\", \"slots\": 4096, \"accepts\": [\"gear\"],"
        "     \"max_items\": {\"herb\": 100000}},"
        "    {\"key\": \"equipment\", \"slots\": [\"head\", \"body\", \"feet\"]}]}]}";
    Scene *scene = *state = NEW(Scene);
    scene->catalog = catalog_parse(&(CatalogFile){"c.json", slice_of(CATALOG)}, 1, &(Faults){0});
    assert_non_null(scene->catalog);
    scene->player = inventory_create_player(
        slice_of("alice"), catalog_layout(scene->catalog, slice_of(DEFAULT_LAYOUT)));
    scene->chest = inventory_create_chest(slice_of("box"), NULL, SLOTS);
    scene->txn.effort = &scene->effort;
    return 0;
}

static int tear_down(void **state) {
    Scene *scene = *state;
    txn_rewind(&scene->txn, 0);
    txn_free(&scene->txn);
    inventory_destroy(scene->player);
    inventory_destroy(scene->chest);
    catalog_destroy(scene->catalog);
    free(scene);
    return 0;
}

static void fill(const Scene *scene, Inventory *inventory, int64_t count, bool has_distinct_tags) {
    for (SlotRef ref = {inventory->containers.at[0], 0}; ref.index < SLOTS; ref.index++) {
        TagSet tags = {0};
        tags_set(&tags, slice_of("quality"), has_distinct_tags ? ref.index + 1 : 0);
        Stack stack = stack_with_details((Stack){scene->catalog->items.at[0], count},
                                         (Details){tags_of(&tags)});
        slot_set(ref, stack);
        stack_release(stack);
    }
}

static void expect_take_all(Scene *scene, int64_t stacks) {
    assert_int_equal(inventory_send_all(&scene->txn, scene->chest, scene->player), 0);
    assert_in_range(scene->effort.reads, SLOTS, READS_FOR_A_STACK_MAX * SLOTS);
    assert_int_equal(inventory_stacks(&scene->txn, scene->player), stacks);
}

static void taking_stacks_that_merge(void **state) {
    Scene *scene = *state;
    fill(scene, scene->chest, 7, false);
    expect_take_all(scene, (7 * SLOTS + 9) / 10);
}

static void taking_stacks_that_stay_apart(void **state) {
    Scene *scene = *state;
    fill(scene, scene->chest, 7, true);
    expect_take_all(scene, SLOTS);
}

static void sorting_a_grid(void **state) {
    Scene *scene = *state;
    fill(scene, scene->player, 7, false);
    container_sort(&scene->txn, scene->player->containers.at[0]);
    assert_in_range(scene->effort.reads, SLOTS, READS_FOR_A_STACK_MAX * SLOTS);
    assert_int_equal(inventory_stacks(&scene->txn, scene->player), (7 * SLOTS + 9) / 10);
}

static void change_layout(Scene *scene, const char *key) {
    inventory_destroy(scene->player);
    scene->player =
        inventory_create_player(slice_of("alice"), catalog_layout(scene->catalog, slice_of(key)));
}

static void fill_bound(const Scene *scene, Inventory *inventory, const char *name) {
    Stack stack = stack_with_binding((Stack){scene->catalog->items.at[0], 1}, slice_of(name));
    for (SlotRef ref = {inventory->containers.at[0], 0}; ref.index < SLOTS; ref.index++) {
        slot_set(ref, stack);
    }
    stack_release(stack);
}

static void expect_all_to_stay(Scene *scene) {
    assert_int_equal(inventory_send_all(&scene->txn, scene->chest, scene->player), SLOTS);
    assert_in_range(scene->effort.reads, SLOTS, READS_FOR_A_STACK_MAX * SLOTS);
}

static void taking_bound_stacks_to_free_ones(void **state) {
    Scene *scene = *state;
    fill(scene, scene->player, 1, false);
    fill_bound(scene, scene->chest, "alice");
    expect_all_to_stay(scene);
}

static void taking_bound_stacks_that_are_too_heavy(void **state) {
    Scene *scene = *state;
    change_layout(scene, "light");
    fill_bound(scene, scene->player, "alice");
    fill_bound(scene, scene->chest, "alice");
    expect_all_to_stay(scene);
}

// Takes over the reference. The caller releases the pouch.
static Stack pouch_of(const Scene *scene, Stack inside, uint32_t copies) {
    Stack contents[BAG_SLOTS_MAX];
    for (uint32_t i = 0; i < copies; i++) {
        contents[i] = inside;
    }
    Stack pouch =
        stack_with((Stack){scene->catalog->items.at[1], 1}, (Details){0}, contents, copies);
    stack_release(inside);
    return pouch;
}

// A transaction does not count looks into a bag, so the linker passes them through here.
static int64_t looks_into_bags;
Stack real_stack_inside(Stack bag, uint32_t index) __asm__("__real_stack_inside");
Stack counted_stack_inside(Stack bag, uint32_t index) __asm__("__wrap_stack_inside");

Stack counted_stack_inside(Stack bag, uint32_t index) {
    looks_into_bags++;
    return real_stack_inside(bag, index);
}

// The rules may walk the bag a few times, but not once for each stack that they take.
static void taking_stacks_while_holding_a_full_bag(void **state) {
    enum { COPIES = 60, STACKS_IN_BAG = COPIES + COPIES * COPIES, WALKS_MAX = 10 };
    Scene *scene = *state;
    change_layout(scene, "picky");
    fill(scene, scene->chest, 10, false);
    Stack herb = stack_with_binding((Stack){scene->catalog->items.at[0], 1}, slice_of("alice"));
    Stack held = pouch_of(scene, pouch_of(scene, herb, COPIES), COPIES);
    slot_set(inventory_cursor(scene->player), held);
    stack_release(held);
    looks_into_bags = 0;
    assert_int_equal(inventory_send_all(&scene->txn, scene->chest, scene->player), 0);
    assert_in_range(looks_into_bags, STACKS_IN_BAG, WALKS_MAX * STACKS_IN_BAG);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(taking_stacks_that_merge),
        TEST(taking_stacks_that_stay_apart),
        TEST(sorting_a_grid),
        TEST(taking_bound_stacks_to_free_ones),
        TEST(taking_bound_stacks_that_are_too_heavy),
        TEST(taking_stacks_while_holding_a_full_bag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
