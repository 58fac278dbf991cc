// Finding what is damaged or missing. The store knows which rows fail their checksums; each
// document is also read as the server would read it, since not every store has checksums.
#include "dispatch/keys.h"
#include "documents/directory.h"
#include "documents/names.h"
#include "documents/outlines.h"
#include "documents/soundness.h"
#include "mailings/mailing.h"
#include "maintenance/repairing.h"
#include "replication/events.h"
#include "transaction/pages.h"
#include "transaction/spans.h"

#include <inttypes.h>

#define ASIDE_MS (INT64_C(30) * 24 * 3600 * 1000)

enum { ASIDE_KEY_BYTES_MAX = 200 };

static FoundWorld *world_numbered(Repairing *repairing, int64_t number) {
    FoundWorld *world = map_get(&repairing->worlds, MAP_KEY(number));
    if (world == NULL) {
        world = NEW(FoundWorld);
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
    Owner *owner = owner_from_cells(repairing->engine, name, document->cells);
    if (owner == NULL) {
        return false;
    }
    for (Walk walk = walk_over(&CONFIRMED, owner->inventory, PURPOSES_ALL); walk_next(&walk);) {
        note_serials(repairing, walk.stack);
    }
    cache_drop(repairing->engine, &owner->cached);
    note_present(repairing, document->world, document->key);
    return true;
}

// A time that the world clock has certainly reached, by a sound document.
static int64_t clock_shown_by(const Document *document) {
    Span span;
    if (span_read(document->key, document->cells, &span)) {
        return span.clock_ms;
    }
    return slice_starts_with(document->key, KEY_PREFIX) ? key_earliest_use_ms(document->cells) : 0;
}

static void note_last_undo(int64_t *last_undo, Slice page) {
    Reader records = reader_of(page);
    for (SavedRecord record; page_next(&records, &record);) {
        if (slice_is(record.head.cause, section_name(SECTION_UNDO))) {
            *last_undo = MAX_OF(*last_undo, record.head.number);
        }
    }
}

// Whether another document says that this one must exist.
static bool may_be_missed(Slice key) {
    return slice_starts_with(key, EVENT_PREFIX) || slice_starts_with(key, OUTLINE_PREFIX) ||
           slice_starts_with(key, DIRECTORY_PREFIX) || slice_starts_with(key, MAILING_PREFIX);
}

static bool read_document(Repairing *repairing, const Document *document) {
    if (!document_is_sound(ALL_FEATURES, document->key, document->cells, STORED_FORMAT)) {
        return false;
    }
    repairing->clock_ms = MAX_OF(repairing->clock_ms, clock_shown_by(document));
    OwnerName owner;
    if (owner_of_key(document->key, &owner)) {
        return read_owner(repairing, document, owner);
    }
    Slice key = document->key;
    if (slice_is(key, WORLD_KEY)) {
        FoundWorld *world = world_numbered(repairing, document->world);
        world->is_sound = world_read(&world->world, document->cells);
    } else if (slice_starts_with(key, PAGE_PREFIX)) {
        FoundWorld *world = world_numbered(repairing, document->world);
        world->record_bytes += page_record_bytes(document->cells);
        note_last_undo(&world->last_undo, document->cells);
    } else if (may_be_missed(key)) {
        note_present(repairing, document->world, document->key);
    }
    return true;
}

// Its bytes are kept for a while, for someone who wants to look at them. An entry of the directory
// has nothing to show, and its key has a folded name, which no erasure would find there.
static void set_aside(Repairing *repairing, const Document *document) {
    Patches *patches = edit_patches(&repairing->edit, document->world);
    patches_erase(patches, document->key);
    if (document->cells.size == 0 || slice_starts_with(document->key, DIRECTORY_PREFIX)) {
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

static void check_document(void *context, const Document *document) {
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
        owner_key(&key, player_named(name));
        if (!is_present(repairing, 0, buffer_slice(&key))) {
            loss_add(repairing, 0, buffer_slice(&key));
        }
        buffer_free(&key);
    }
}

static void find_missing_entry(void *context, const Document *player) {
    Repairing *repairing = context;
    OwnerName owner;
    if (!owner_of_key(player->key, &owner)) {
        return;
    }
    Buffer key = {0};
    directory_key(&key, owner.name);
    if (!is_present(repairing, 0, buffer_slice(&key))) {
        loss_add(repairing, 0, buffer_slice(&key));
    }
    buffer_free(&key);
}

// The limit is for counters that are themselves wrong.
static void find_missing_events(Repairing *repairing, const FoundWorld *found) {
    const World *world = &found->world;
    int64_t missing = 0;
    for (int64_t number = event_after(world, world->counters.deleted_events);
         number <= world->counters.events && missing < EVENTS_KEPT_MAX;
         number = event_after(world, number)) {
        char key[32];
        snprintf(key, sizeof key, EVENT_PREFIX "%" PRId64, number);
        if (!is_present(repairing, found->number, slice_of(key))) {
            loss_add(repairing, found->number, slice_of(key));
            missing++;
        }
    }
}

static void find_missing_mailings(Repairing *repairing, const FoundWorld *found) {
    MAP_EACH (entry, *world_list(&found->world, &MAILINGS_LIST)) {
        Buffer key = {0};
        buffer_printf(&key, MAILING_PREFIX "%.*s", SLICE_ARGS(map_key(entry)));
        if (!is_present(repairing, found->number, buffer_slice(&key))) {
            loss_add(repairing, found->number, buffer_slice(&key));
        }
        buffer_free(&key);
    }
}

static void check_worlds(Repairing *repairing) {
    bool has_documents = map_count(&repairing->losses) || map_count(&repairing->present);
    if (map_count(&repairing->worlds) == 0 && has_documents) {
        world_numbered(repairing, 1);
    }
    MAP_EACH (entry, repairing->worlds) {
        const FoundWorld *world = map_value(entry);
        if (world->is_sound) {
            find_missing_events(repairing, world);
            find_missing_mailings(repairing, world);
        } else {
            loss_add(repairing, world->number, slice_of(WORLD_KEY));
            repairing->has_lost_world = true;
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
    edit_scan(&repairing->edit, "", check_document, repairing);
    edit_save(&repairing->edit);
    edit_scan(&repairing->edit, NAMES_PREFIX, find_missing_players, repairing);
    edit_scan(&repairing->edit, PLAYER_PREFIX, find_missing_entry, repairing);
    check_worlds(repairing);
    if (repairing->serials.count) {
        qsort(repairing->serials.at, repairing->serials.count, sizeof(int64_t), compare_numbers);
    }
}

static void take_copy(void *context, const Document *document) {
    const Repairing *repairing = context;
    if (document->is_damaged) {
        return;
    }
    Loss *loss = loss_find(repairing, document->world, document->key);
    if (loss && loss->copy.size == 0 &&
        document_is_sound(ALL_FEATURES, document->key, document->cells,
                          repairing->repair->backup->format)) {
        buffer_append(&loss->copy, document->cells);
    }
    FoundWorld *world = map_get(&repairing->worlds, MAP_KEY(document->world));
    if (world && slice_starts_with(document->key, PAGE_PREFIX)) {
        note_last_undo(&world->last_undo_in_backup, document->cells);
    }
}

void losses_find_copies(Repairing *repairing) {
    Edit *edit = &repairing->edit;
    if (repairing->repair->backup && map_count(&repairing->losses)) {
        Edit reading = {repairing->repair->backup, edit->reporter, edit->problem};
        edit_scan(&reading, "", take_copy, repairing);
        edit->has_failed |= !edit_finish(&reading);
    }
}
