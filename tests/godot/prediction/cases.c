// godot-cases CATALOG sound|changed|crowded SEED COUNT
//
// Prints random requests of a player's, and what the rules make of them. Each line is a word and
// its values. Sections are in hexadecimal.
//
//   catalog TEXT               once, as it is published
//   start SERIAL TIMES INVENTORIES
//                              a new case; serials above this one are given out during it. TIMES is
//                              a JSON list of how often each recipe could be crafted, flags aside.
//   step OPERATION NOW CHANGED the next request, the world clock, and the inventories that it has
//                              changed, or "-"
//
// An inventory is as the player is sent it, and is followed by its permits.
#include "scene.h"

#include "base/text.h"
#include "catalog/catalog_parse.h"
#include "formats/snapshot.h"
#include "os/file.h"
#include "rules/action.h"
#include "rules/craft.h"
#include "rules/judging.h"

#include <inttypes.h>
#include <stdio.h>

enum { STEPS = 8, AIMED_SLOTS_MAX = 16, DRAG_PLACES = 4 };

static void print_hex(Slice bytes) {
    printf(" %s", bytes.size ? "" : "-");
    for (size_t i = 0; i < bytes.size; i++) {
        putchar("0123456789abcdef"[bytes.data[i] >> 4]);
        putchar("0123456789abcdef"[bytes.data[i] & 15]);
    }
}

static SlotRef any_cell(const Scene *scene, const Inventory *inventory) {
    Container *container = NULL;
    do {
        container = inventory->containers.at[scene_below(scene, inventory->containers.count)];
    } while ((container == inventory->cursor || !container_exists(&CONFIRMED, container)) &&
             !scene_one_in(scene, 10));
    uint32_t slots =
        MAX_OF(container_capacity(&CONFIRMED, container), container_extent(&CONFIRMED, container));
    slots = MIN_OF(slots, AIMED_SLOTS_MAX) + (slots == 0 || scene_one_in(scene, 20));
    return (SlotRef){container, scene_below(scene, slots)};
}

// Most often it has a stack, if `wants_stack`; and of that item, if `like` is not NULL.
static Place any_place(const Scene *scene, bool wants_stack, const Item *like) {
    static const int64_t HANDLES[] = {0, 0, 0, 0, 0, 0, 1, 1, 1, 2};
    Place place = {0};
    for (int draw = 0; draw < 8; draw++) {
        int64_t handle = HANDLES[scene_below(scene, COUNT_OF(HANDLES))];
        handle = scene->kind == SCENE_CROWDED ? scene_below(scene, 2) : handle;
        SlotRef ref = any_cell(scene, scene->all[handle]);
        place =
            (Place){handle, slice_of(scene_one_in(scene, 30) ? "" : ref.container->key), ref.index};
        Stack there = txn_read(&CONFIRMED, ref);
        if (!wants_stack || (there.count && (like == NULL || there.item == like))) {
            break;
        }
    }
    return place;
}

static Place any_source(const Scene *scene) {
    return any_place(scene, true, NULL);
}

static Place any_target(const Scene *scene, const Item *item) {
    return any_place(scene, scene_one_in(scene, 3), item);
}

static void put_move(const Scene *scene, Buffer *out) {
    Place from = any_source(scene);
    SlotRef ref;
    bool exists = reach_find_slot(&scene->reach, &CONFIRMED, from, &ref) == REASON_OK;
    Place to = any_target(scene, exists ? txn_read(&CONFIRMED, ref).item : NULL);
    if (scene_one_in(scene, 8)) { // onto itself, or a cell of its own
        to = from;
        to.slot += scene_below(scene, 2);
    }
    bool is_all = !scene_one_in(scene, 3);
    int64_t count = is_all ? COUNT_MAX : 1 + scene_below(scene, 5);
    bool up_to = is_all || scene_one_in(scene, 2);
    WIRE_PUT(out, MOVE, move, from, to, count, up_to, scene_one_in(scene, 4));
}

static void put_drag(const Scene *scene, const Item *held, Buffer *out) {
    Packer places = {0};
    for (uint32_t left = 1 + scene_below(scene, DRAG_PLACES); left; left--) {
        Place place = any_target(scene, held);
        wire_pack(&places, FIELD_PLACES, &place);
    }
    WIRE_PUT(out, DRAG, drag, scene_one_in(scene, 2), wire_packed(&places));
    buffer_free(&places.bytes);
}

// The addon must leave these to the server, which may roll loot or make an order.
static void put_use_or_craft(const Scene *scene, Buffer *out) {
    size_t recipes = scene->catalog->recipes.count;
    if (recipes && scene_one_in(scene, 2)) {
        WIRE_PUT(out, CRAFT, craft, scene_below(scene, recipes), 1, false);
    } else {
        WIRE_PUT(out, USE, use, any_source(scene), (Slice){0});
    }
}

static void put_any_operation(const Scene *scene, Buffer *out) {
    const Item *held = txn_read(&CONFIRMED, inventory_cursor(scene->reach.own)).item;
    uint32_t draw = scene_below(scene, 100);
    if (draw < 40) {
        Place place = held ? any_target(scene, held) : any_source(scene);
        WIRE_PUT(out, CLICK, click, place, scene_one_in(scene, 3));
    } else if (draw < 50 && held) {
        put_drag(scene, held, out);
    } else if (draw < 75) {
        put_move(scene, out);
    } else if (draw < 93) {
        Place place = any_source(scene);
        WIRE_PUT(out, SHIFT, shift, place, scene_below(scene, 5) / 2);
    } else if (draw < 94) {
        put_use_or_craft(scene, out);
    } else if (draw < 97) {
        WIRE_PUT(out, TURN, turn, any_source(scene));
    } else if (draw < 99 || scene->kind != SCENE_CHANGED) {
        WIRE_PUT(out, SELECT, select, scene_below(scene, 6));
    } else {
        WIRE_PUT(out, CLOSE, close, 1);
    }
}

// As the server does, on request and when a pile is empty.
static void close_chests(Reach *reach, const Section *operation) {
    size_t kept = 0;
    for (size_t i = 0; i < reach->chest_count; i++) {
        OpenChest chest = reach->chests[i];
        bool is_closed = operation->type == SECTION_CLOSE && operation->close.chest == chest.handle;
        bool is_spent = slice_starts_with(slice_of(chest.inventory->name), PILE_PREFIX) &&
                        inventory_stacks(&CONFIRMED, chest.inventory) == 0;
        if (!is_closed && !is_spent) {
            reach->chests[kept++] = chest;
        }
    }
    reach->chest_count = kept;
}

static void charge_quotas(Permits *permits) {
    LIST_EACH (i, *permits) {
        Permit *permit = &permits->at[i];
        permit->left = permit->is_shared ? permits->at[0].left : permit->left - permit->spent;
    }
    permits_forget_spent(permits);
}

static void run(Scene *scene, Slice encoded) {
    Reader reader = reader_of(encoded);
    Section operation;
    Reason reason = wire_get(&reader, &operation);
    REQUIRE(reason == REASON_OK);
    Txn txn = {.last_serial = &scene->last_serial, .now_ms = scene->now_ms};
    reason = action_run(&(PlayerAction){&txn, scene->catalog, &scene->reach}, &operation);
    if (reason == REASON_OK && operation.type == SECTION_SELECT) {
        scene->reach.own->selected = (uint32_t)operation.select.slot;
    }
    if (judge_writes(&txn, 0, &scene->reach)) {
        txn_rewind(&txn, 0);
    }
    charge_quotas(&scene->permits);
    txn_commit(&txn, NULL, NULL);
    txn_free(&txn);
    close_chests(&scene->reach, &operation);
}

static void put_as_sent(const Scene *scene, int64_t handle, Buffer *out) {
    if (handle != 1 || scene->permits.count == 0) {
        snapshot_put_inventory(out, handle, scene->all[handle]);
        return;
    }
    Inventory narrowed = permits_narrow(&scene->permits, scene->all[handle]);
    snapshot_put_inventory(out, handle, &narrowed);
    narrowed_free(&narrowed);
    LIST_EACH (i, scene->permits) {
        const Permit *permit = &scene->permits.at[i];
        WIRE_PUT(out, PERMIT, permit, handle, slice_of(permit->container), permit->verbs,
                 permit->quota, permit->period, permit->left, 0, permit->is_shared);
    }
}

// Ends the line with the inventories that differ from `printed`, which it brings up to date.
static void print_changed(const Scene *scene, Buffer printed[1 + SCENE_CHESTS]) {
    Buffer changed = {0};
    for (int64_t handle = 0; handle <= SCENE_CHESTS; handle++) {
        Buffer now = {0};
        put_as_sent(scene, handle, &now);
        if (!slice_equal(buffer_slice(&now), buffer_slice(&printed[handle]))) {
            buffer_append(&changed, buffer_slice(&now));
        }
        buffer_free(&printed[handle]);
        printed[handle] = now;
    }
    print_hex(buffer_slice(&changed));
    printf("\n");
    buffer_free(&changed);
}

static void print_times(const Catalog *catalog, const Inventory *own) {
    printf(" [");
    LIST_EACH (i, catalog->recipes) {
        const Recipe *recipe = catalog->recipes.at[i];
        bool has_tools = craft_has_tools(&CONFIRMED, own, recipe);
        printf("%s%" PRId64, i ? "," : "",
               has_tools ? craft_times_supplied(&CONFIRMED, own, recipe) : 0);
    }
    printf("]");
}

static void print_case(uint64_t *random, Catalog *catalog, SceneKind kind) {
    Scene scene = scene_create(random, catalog, kind);
    Buffer printed[1 + SCENE_CHESTS] = {{0}};
    scene.reach.chests[0].permits = scene.permits.count ? &scene.permits : NULL;
    close_chests(&scene.reach, &(Section){0});
    printf("start %" PRId64, scene.last_serial);
    print_times(catalog, scene.reach.own);
    print_changed(&scene, printed);
    for (int step = 0; step < STEPS; step++) {
        Buffer operation = {0};
        put_any_operation(&scene, &operation);
        scene.now_ms += scene_below(&scene, SCENE_START_MS / STEPS);
        run(&scene, buffer_slice(&operation));
        printf("step");
        print_hex(buffer_slice(&operation));
        printf(" %" PRId64, scene.now_ms);
        print_changed(&scene, printed);
        buffer_free(&operation);
    }
    for (size_t handle = 0; handle < COUNT_OF(printed); handle++) {
        buffer_free(&printed[handle]);
    }
    scene_destroy(&scene);
}

// Returns NULL after it has said why.
static Catalog *read_catalog(const char *path) {
    Buffer text = {0};
    Problem problem;
    Faults faults = {0};
    Catalog *catalog = NULL;
    if (file_read(path, CATALOG_BYTES_MAX, &text, &problem)) {
        catalog = catalog_parse(&(CatalogFile){path, buffer_slice(&text)}, 1, &faults);
        fputs(catalog ? "" : buffer_text(&faults.lines), stderr);
    } else {
        fprintf(stderr, "%s\n", problem.text);
    }
    buffer_free(&faults.lines);
    buffer_free(&text);
    return catalog;
}

static bool read_kind(const char *word, SceneKind *kind) {
    static const char *const WORDS[] = {"sound", "changed", "crowded"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (strcmp(word, WORDS[i]) == 0) {
            *kind = (SceneKind)i;
            return true;
        }
    }
    return false;
}

int main(int count, char **words) {
    SceneKind kind = SCENE_SOUND;
    int64_t seed = 0;
    int64_t cases = 0;
    if (count != 5 || !read_kind(words[2], &kind) || !text_to_int(slice_of(words[3]), &seed) ||
        !text_to_int(slice_of(words[4]), &cases)) {
        fputs("usage: godot-cases CATALOG sound|changed|crowded SEED COUNT\n", stderr);
        return 2;
    }
    Catalog *catalog = read_catalog(words[1]);
    if (catalog == NULL) {
        return 1;
    }
    printf("catalog");
    print_hex(buffer_slice(&catalog->published));
    printf("\n");
    uint64_t random = (uint64_t)seed;
    for (int64_t i = 0; i < cases; i++) {
        print_case(&random, catalog, kind);
    }
    catalog_destroy(catalog);
    return fflush(stdout) == 0 ? 0 : 1;
}
