#include "scene.h"

#include "random.h"
#include "rules/auto_arrange.h"
#include "rules/belt.h"
#include "rules/placing.h"
#include "slots/held.h"

#include <stdio.h>

enum { SLOTS_USED_MAX = 14, PLAIN_CHEST_SLOTS = 8 };

uint32_t scene_below(const Scene *scene, uint64_t bound) {
    return random_below(scene->random, bound);
}

bool scene_one_in(const Scene *scene, uint64_t chances) {
    return scene_below(scene, chances) == 0;
}

// NULL if it draws one of the `blanks`.
static const Layout *any_layout(const Scene *scene, const Map *layouts, size_t blanks) {
    MapEntry *entry = layouts->entries;
    for (uint32_t skipped = scene_below(scene, map_count(layouts) + blanks); skipped; skipped--) {
        entry = map_next(entry);
    }
    return map_value(entry);
}

static void choose_items(Scene *scene) {
    Catalog *catalog = scene->catalog;
    for (size_t i = 0; i < SCENE_ITEMS; i++) {
        scene->items[i] = catalog->items.at[scene_below(scene, catalog->items.count)];
    }
    if (scene->kind == SCENE_CHANGED) {
        Slice key = slice_of(scene_one_in(scene, 2) ? "gone" : "gone_too");
        scene->items[0] = catalog_item_or_placeholder(catalog, key);
        catalog_bind_placeholder(catalog, slice_of("gone_too"), true);
    }
}

static Stack with_any_details(const Scene *scene, Stack stack) {
    static const Tag TAGS[] = {{"charge", 3}, {"wear", 10}, {"wear", 9}};
    // The first two are one value.
    static const char *const DATA[] = {"{\"by\":\"ann\"}", "{ \"by\": \"ann\" }", "[1]"};
    static const char *const NAMES[] = {"ann", "ann", "account", "account", "bob", ERASED_NAME};
    Details details = {stack.item->tags};
    uint64_t rarity = stack.item->merges_tags ? 3 : 12;
    if (scene_one_in(scene, rarity)) {
        details.tags = (Tags){1, &TAGS[scene_below(scene, COUNT_OF(TAGS))]};
        details.tags.count += details.tags.at == TAGS && scene_one_in(scene, 2);
    }
    if (scene_one_in(scene, rarity)) {
        details.data = data_create(slice_of(DATA[scene_below(scene, COUNT_OF(DATA))]));
    }
    if (scene_one_in(scene, stack.item->binds == BINDS_NEVER ? 16 : 3)) {
        details.bound_to = slice_of(NAMES[scene_below(scene, COUNT_OF(NAMES))]);
    }
    stack = stack_with_details(stack, details);
    data_release(details.data);
    return stack;
}

// Some are due, as they can be while the server's news is on its way. After a change of the
// catalog, any stack can have an age, or lack one.
static Stack with_any_age(const Scene *scene, Stack stack) {
    static const int64_t SLOWINGS[] = {1, 1, 3, 7, SLOWING_STOPPED};
    bool is_exception = scene->kind == SCENE_CHANGED && scene_one_in(scene, 3);
    if (!scene->catalog->has_spoiling || (stack.item->spoils_after_ms > 0) == is_exception) {
        return stack;
    }
    Age age = {1 + scene_below(scene, UINT64_C(5) * SCENE_START_MS),
               SLOWINGS[scene_below(scene, COUNT_OF(SLOWINGS))]};
    Stack aged = stack_with_age(stack, age);
    stack_release(stack);
    return aged;
}

static Stack any_stack(Scene *scene, int depth);

// A bag's contents heed none of its rules, as after a change of the catalog.
static Stack with_any_contents(Scene *scene, Stack bag, int depth) {
    Stack contents[BAG_SLOTS_MAX] = {{0}};
    uint32_t slots = bag.item->opens ? bag.item->opens->slots : 1;
    uint32_t length = slots + (scene->kind == SCENE_CHANGED);
    uint32_t first = scene_below(scene, length);
    for (uint32_t i = first; i < MIN_OF(first + 2, length); i++) {
        contents[i] = any_stack(scene, depth + 1);
    }
    Stack filled = stack_with_contents(bag, contents, length);
    stack_release(bag);
    return filled;
}

// The caller releases it.
static Stack stack_of(Scene *scene, const Item *item, int depth) {
    bool is_changed = scene->kind == SCENE_CHANGED;
    int64_t most = MIN_OF(item->max_stack, 40);
    Stack stack = {item, scene_one_in(scene, 4) ? most : 1 + scene_below(scene, (uint64_t)most)};
    stack.count += is_changed && scene_one_in(scene, 8) ? 3 : 0;
    stack.is_turned = item_can_turn(item) && scene_one_in(scene, 3);
    stack = with_any_age(scene, with_any_details(scene, stack));
    bool is_bag = item->opens || (is_changed && scene_one_in(scene, 10));
    if (is_bag && stack.count == 1 && depth < BAG_DEPTH_MAX && !scene_one_in(scene, 3)) {
        stack = with_any_contents(scene, stack, depth);
    }
    // A stack that was saved while its item still stacked has no serial.
    Txn numbering = {.last_serial = &scene->last_serial};
    return is_changed && scene_one_in(scene, 4) ? stack : stack_numbered(&numbering, stack);
}

static Stack any_stack(Scene *scene, int depth) {
    return stack_of(scene, scene->items[scene_below(scene, SCENE_ITEMS)], depth);
}

// One of the catalog's bags, if a few draws find one.
static Stack any_bag(Scene *scene) {
    const Catalog *catalog = scene->catalog;
    for (size_t draw = 0; draw < catalog->items.count; draw++) {
        const Item *item = catalog->items.at[scene_below(scene, catalog->items.count)];
        if (item->opens) {
            return stack_of(scene, item, 0);
        }
    }
    return any_stack(scene, 0);
}

static void fill_container(Scene *scene, Txn *txn, Container *container) {
    uint32_t slots = MIN_OF(container_capacity(txn, container), SLOTS_USED_MAX);
    bool breaks_rules = scene->kind == SCENE_CHANGED && !container_is_window(container) &&
                        container->purpose != PURPOSE_CURSOR && scene_one_in(scene, 2);
    for (SlotRef ref = {container, 0}; ref.index < slots + 2 * breaks_rules; ref.index++) {
        if (scene_one_in(scene, container_holds_bags(container) ? 4 : 2)) {
            continue;
        }
        Stack stack = container_holds_bags(container) ? any_bag(scene) : any_stack(scene, 0);
        Stack units = stack;
        units.came_from = FROM_UNDO; // so that it does not bind
        if (breaks_rules) {
            txn_write(txn, ref, stack);
        } else {
            slot_put(txn, ref, &units);
        }
        stack_release(stack);
    }
}

static void mark_some(const Scene *scene, Txn *txn, const Inventory *player) {
    size_t length = belt_length(player);
    for (Walk walk = walk_over(txn, player, PURPOSES_CARRIED); length && walk_next(&walk);) {
        walk.stack.marks = scene_one_in(scene, 2) ? 1U << scene_below(scene, length) : 0;
        walk.stack.marks |= scene_one_in(scene, 6) ? HAND_MARK : 0;
        txn_write(txn, walk.ref, walk.stack);
    }
    belt_tidy(txn, player);
}

static void fill(Scene *scene, Inventory *inventory) {
    Txn txn = {
        .last_serial = &scene->last_serial, .now_ms = scene->now_ms, .may_fill_take_only = true};
    if (scene->kind == SCENE_CHANGED && scene_one_in(scene, 3)) {
        inventory_keep_container(inventory, slice_of(scene_one_in(scene, 2) ? "main" : "lost"));
    }
    LIST_EACH (i, inventory->containers) {
        Container *container = inventory->containers.at[i];
        container->is_locked &= scene_one_in(scene, 4);
        fill_container(scene, &txn, container);
    }
    mark_some(scene, &txn, inventory);
    if (scene->kind != SCENE_CHANGED) {
        auto_arrange(&txn, true);
    }
    txn_commit(&txn, NULL, NULL);
    txn_free(&txn);
}

// As orders of timed crafts do, from any of the layout's containers or from none.
static void hold_some(Scene *scene, Inventory *player) {
    for (uint32_t lane = 0; lane < 4; lane++) {
        char key[NAME_BYTES_MAX + 1];
        size_t origins = scene_one_in(scene, 2) ? 2 : player->first_lost + 1;
        snprintf(key, sizeof key, HELD_KEY_FORMAT, lane, scene_below(scene, origins));
        Stack stack = any_stack(scene, BAG_DEPTH_MAX);
        slot_set((SlotRef){inventory_keep_container(player, slice_of(key)), 0}, stack);
        stack_release(stack);
    }
}

static Permit any_permit(const Scene *scene, const char *container) {
    Permit permit = {0};
    slice_copy_text(slice_of(container), permit.container, sizeof permit.container);
    // Each verb is likelier than not, and includes viewing.
    permit.verbs = scene_below(scene, MAY_ALL + 1) | MAY_VIEW;
    permit.verbs |= scene_below(scene, MAY_ALL + 1);
    if ((permit.verbs & MAY_WITHDRAW) && !scene_one_in(scene, 3)) {
        permit.quota = 30;
        permit.period = 60;
        permit.left = scene_below(scene, scene_one_in(scene, 2) ? 4 : 30);
    }
    return permit;
}

static void restrict_chest(Scene *scene, const Inventory *chest) {
    LIST_ADD(scene->permits, any_permit(scene, ""));
    LIST_EACH (i, chest->containers) {
        Permit first = scene->permits.at[0];
        Permit permit = any_permit(scene, chest->containers.at[i]->key);
        if (scene_one_in(scene, 8)) {
            permit.verbs = 0;
            permit.quota = permit.period = permit.left = 0;
        } else if (permit.quota && first.quota && scene_one_in(scene, 2)) {
            permit.is_shared = true;
            permit.left = first.left;
        }
        if (!scene_one_in(scene, 3)) {
            LIST_ADD(scene->permits, permit);
        }
    }
}

// Leaves the first slots as they are, for the requests to aim at.
static void crowd(const Scene *scene, const Inventory *chest) {
    int64_t missing = CHEST_STACKS_MAX - inventory_stacks(&CONFIRMED, chest);
    Stack pebble = {scene->catalog->items.at[0], 1};
    REQUIRE(!stack_needs_serial(pebble));
    for (uint32_t i = scene_below(scene, 2); i < missing; i++) {
        slot_set((SlotRef){chest->containers.at[0], SLOTS_USED_MAX + i}, pebble);
    }
}

static Inventory *any_chest(const Scene *scene, const char *name) {
    const Layout *layout = any_layout(scene, &scene->catalog->chest_layouts, 2);
    Inventory *chest = inventory_create_chest(slice_of(name), layout, PLAIN_CHEST_SLOTS);
    if (scene_one_in(scene, 3)) {
        slice_copy_text(slice_of("account"), chest->own_name, sizeof chest->own_name);
    }
    return chest;
}

Scene scene_create(uint64_t *random, Catalog *catalog, SceneKind kind) {
    Scene scene = {.catalog = catalog, .kind = kind, .now_ms = SCENE_START_MS};
    scene.random = random;
    choose_items(&scene);
    Inventory *own =
        inventory_create_player(slice_of("ann"), any_layout(&scene, &catalog->layouts, 0));
    if (scene_one_in(&scene, 2)) {
        slice_copy_text(slice_of("account"), own->own_name, sizeof own->own_name);
    }
    scene.all[0] = scene.reach.own = own;
    scene.all[1] = kind == SCENE_CROWDED
                       ? inventory_create_chest(slice_of("hoard"), NULL, SLOTS_MAX)
                       : any_chest(&scene, "box");
    scene.all[2] = inventory_create_chest(slice_of(PILE_PREFIX "1"), NULL, 4);
    for (size_t handle = 0; handle < COUNT_OF(scene.all); handle++) {
        fill(&scene, scene.all[handle]);
    }
    for (int64_t handle = 1; handle <= SCENE_CHESTS; handle++) {
        scene.reach.chests[scene.reach.chest_count++] = (OpenChest){handle, scene.all[handle]};
    }
    if (kind == SCENE_CROWDED) {
        crowd(&scene, scene.all[1]);
    } else if (scene_one_in(&scene, 3)) {
        restrict_chest(&scene, scene.all[1]);
    }
    if (scene_one_in(&scene, 3)) {
        hold_some(&scene, own);
    }
    return scene;
}

void scene_destroy(Scene *scene) {
    for (size_t handle = 0; handle < COUNT_OF(scene->all); handle++) {
        inventory_destroy(scene->all[handle]);
    }
    free(scene->permits.at);
}
