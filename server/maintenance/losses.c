// Finding what is damaged. The store knows which rows fail their checksums; each document is also
// read as the server would read it, since not every store has checksums.
#include "keys.h"
#include "names.h"
#include "repairing.h"
#include "soundness.h"
#include "text.h"

#define ASIDE_MS (INT64_C(30) * 24 * 3600 * 1000)

enum { ASIDE_KEY_BYTES_MAX = 200 };

typedef struct {
    uint8_t bytes[2 + UINT8_MAX];
} DocumentId;

static Slice id_of(DocumentId *room, int64_t world, Slice key) {
    REQUIRE(key.size <= UINT8_MAX);
    bytes_set(room->bytes, (uint64_t)document_world(key, world), 2);
    if (key.size) {
        memcpy(room->bytes + 2, key.data, key.size);
    }
    return (Slice){room->bytes, 2 + key.size};
}

Loss *loss_find(const Repairing *repairing, int64_t world, Slice key) {
    return map_get(&repairing->losses, id_of(&(DocumentId){0}, world, key));
}

Loss *loss_add(Repairing *repairing, int64_t world, Slice key) {
    Loss *loss = loss_find(repairing, world, key);
    if (loss == NULL) {
        loss = NEW(Loss);
        loss->world = document_world(key, world);
        buffer_append(&loss->key, key);
        map_put(&repairing->losses, id_of(&(DocumentId){0}, world, key), loss);
    }
    return loss;
}

void loss_destroy(void *entry) {
    Loss *loss = entry;
    buffer_free(&loss->key);
    buffer_free(&loss->copy);
    map_clear(&loss->units, free);
    map_clear(&loss->serials, free);
    free(loss);
}

void loss_report(Repairing *repairing, const Loss *loss, const char *outcome) {
    Reporter outcomes = repairing->repair->outcomes;
    Buffer line = {0};
    text_escape(&line, buffer_slice(&loss->key));
    buffer_printf(&line, ": %s", outcome);
    outcomes.say(outcomes.context, buffer_text(&line));
    buffer_free(&line);
    repairing->repair->repaired++;
}

bool owner_is_sound(const Repairing *repairing, int64_t world, Slice key) {
    return map_get(&repairing->owners, id_of(&(DocumentId){0}, world, key)) != NULL;
}

void owner_note_sound(Repairing *repairing, int64_t world, Slice key) {
    map_put(&repairing->owners, id_of(&(DocumentId){0}, world, key), repairing);
}

static SurveyedWorld *world_numbered(Repairing *repairing, int64_t number) {
    SurveyedWorld *world = map_get(&repairing->worlds, MAP_KEY(number));
    if (world == NULL) {
        world = NEW(SurveyedWorld);
        world->number = number;
        map_put(&repairing->worlds, MAP_KEY(number), world);
    }
    return world;
}

static void note_serials(Repairing *repairing, Stack stack) {
    if (stack.serial) {
        LIST_ADD(repairing->serials, stack.serial);
    }
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        note_serials(repairing, stack_inside(stack, i));
    }
}

static bool read_owner(Repairing *repairing, const Document *document, OwnerName name) {
    Owner *owner = owner_from_cells(repairing->core, name, document->cells);
    if (owner == NULL) {
        return false;
    }
    for (Walk walk = walk_over(&CONFIRMED, owner->inventory, PURPOSES_ALL); walk_next(&walk);) {
        note_serials(repairing, walk.stack);
    }
    cache_drop(repairing->core, &owner->cached);
    owner_note_sound(repairing, document->world, document->key);
    return true;
}

// A time that the world clock has certainly reached, by a sound document.
static int64_t clock_shown_by(const Document *document) {
    Slice name = document->key;
    Span span;
    if (span_read(document->key, document->cells, &span)) {
        return span.clock_ms;
    }
    return slice_strip(&name, KEY_PREFIX) ? key_earliest_use_ms(document->cells) : 0;
}

static bool read_document(Repairing *repairing, const Document *document) {
    if (!document_is_sound(document->key, document->cells, STORED_FORMAT)) {
        return false;
    }
    repairing->clock_ms = MAX_OF(repairing->clock_ms, clock_shown_by(document));
    OwnerName owner;
    if (owner_of_key(document->key, &owner)) {
        return read_owner(repairing, document, owner);
    }
    if (slice_is(document->key, WORLD_KEY)) {
        SurveyedWorld *surveyed = world_numbered(repairing, document->world);
        surveyed->is_sound = world_read(&surveyed->world, document->cells);
    }
    return true;
}

// Its bytes are kept for a while, for someone who wants to look at them.
static void set_aside(Repairing *repairing, const Document *document) {
    Patches *patches = edit_patches(&repairing->edit, document->world);
    patches_erase(patches, document->key);
    if (document->cells.size == 0) {
        return;
    }
    Buffer key = {0};
    buffer_append(&key, slice_of(ASIDE_PREFIX));
    buffer_append(&key,
                  (Slice){document->key.data, MIN_OF(document->key.size, ASIDE_KEY_BYTES_MAX)});
    patches_erase(patches, buffer_slice(&key));
    patches_set(patches, buffer_slice(&key), (Cell){slice_of("found"), document->cells});
    patches_set_number(patches, buffer_slice(&key), slice_of(EXPIRY_CELL),
                       repairing->clock_ms + ASIDE_MS);
    buffer_free(&key);
}

static void note_clock(void *repairing, const Document *document) {
    World world = {0};
    if (!document->is_damaged && world_read(&world, document->cells)) {
        int64_t *clock_ms = &((Repairing *)repairing)->clock_ms;
        *clock_ms = MAX_OF(*clock_ms, world.counters.clock_ms);
    }
    world_free(&world);
}

static void survey(void *context, const Document *document) {
    Repairing *repairing = context;
    if (document->world) {
        world_numbered(repairing, document->world);
    }
    if (document->is_damaged || !read_document(repairing, document)) {
        loss_add(repairing, document->world, document->key);
        set_aside(repairing, document);
    }
}

static void find_missing_players(void *context, const Document *record) {
    Repairing *repairing = context;
    Reader cells = reader_of(record->cells);
    for (Slice name; names_next_saved(&cells, &name);) {
        Buffer key = {0};
        owner_key(&key, (OwnerName){OWNER_PLAYER, name});
        if (!owner_is_sound(repairing, 0, buffer_slice(&key))) {
            loss_add(repairing, 0, buffer_slice(&key));
        }
        buffer_free(&key);
    }
}

static void find_missing_worlds(Repairing *repairing) {
    if (map_count(&repairing->worlds) == 0 && map_count(&repairing->losses)) {
        world_numbered(repairing, 1);
    }
    MAP_EACH (entry, repairing->worlds) {
        const SurveyedWorld *world = map_value(entry);
        if (!world->is_sound) {
            loss_add(repairing, world->number, slice_of(WORLD_KEY));
        }
    }
}

int compare_numbers(const void *left, const void *right) {
    int64_t a = *(const int64_t *)left;
    int64_t b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

bool serial_is_in_use(const Repairing *repairing, int64_t serial) {
    return repairing->serials.count &&
           bsearch(&serial, repairing->serials.at, repairing->serials.count, sizeof serial,
                   compare_numbers);
}

void losses_find(Repairing *repairing) {
    edit_scan(&repairing->edit, WORLD_KEY, note_clock, repairing);
    edit_scan(&repairing->edit, "", survey, repairing);
    edit_save(&repairing->edit);
    edit_scan(&repairing->edit, NAMES_PREFIX, find_missing_players, repairing);
    find_missing_worlds(repairing);
    if (repairing->serials.count) {
        qsort(repairing->serials.at, repairing->serials.count, sizeof(int64_t), compare_numbers);
    }
}

static void take_copy(void *repairing, const Document *document) {
    Loss *loss = document->is_damaged ? NULL : loss_find(repairing, document->world, document->key);
    if (loss && loss->copy.size == 0) {
        buffer_append(&loss->copy, document->cells);
    }
}

void losses_fetch_copies(Repairing *repairing) {
    Edit *edit = &repairing->edit;
    if (repairing->repair->backup && map_count(&repairing->losses)) {
        Edit reading = {repairing->repair->backup, edit->reporter, edit->problem};
        edit_scan(&reading, "", take_copy, repairing);
        edit->has_failed |= !edit_finish(&reading);
    }
}
