// What takes the place of a lost event, key, page or index.
#include "base/text.h"
#include "clock/clock.h"
#include "dispatch/keys.h"
#include "documents/directory.h"
#include "documents/names.h"
#include "mailings/mailing.h"
#include "maintenance/repairing.h"
#include "replication/events.h"
#include "transaction/ledger_index.h"
#include "transaction/pages.h"
#include "transaction/spans.h"

static int64_t bytes_of_copied_records(const Repairing *repairing, int64_t world) {
    int64_t bytes = 0;
    MAP_EACH (entry, repairing->losses) {
        const Loss *loss = map_value(entry);
        Slice copy = buffer_slice(&loss->copy);
        if (loss->world == world && slice_starts_with(buffer_slice(&loss->key), PAGE_PREFIX) &&
            page_is_sound(copy)) {
            bytes += page_record_bytes(copy);
        }
    }
    return bytes;
}

// The backup's pages will do only if they have just the records that are lost, and no undo has
// marked one since. Otherwise they would tell of another past, in which a record can be undone
// twice.
static bool is_ledger_whole_again(const Repairing *repairing, const FoundWorld *world) {
    int64_t lost_bytes = world->world.counters.record_bytes - world->record_bytes;
    return world->is_sound && lost_bytes == bytes_of_copied_records(repairing, world->number) &&
           (lost_bytes == 0 || world->last_undo <= world->last_undo_in_backup);
}

// Each of these returns what has become of the document.

static const char *take_copy(Repairing *repairing, const Loss *loss) {
    patches_set_all(edit_patches(&repairing->edit, loss->world), buffer_slice(&loss->key),
                    buffer_slice(&loss->copy));
    return "taken from the backup";
}

static const char *replace_event(Repairing *repairing, const Loss *loss, int64_t number) {
    if (event_is_sound(buffer_slice(&loss->key), buffer_slice(&loss->copy))) {
        return take_copy(repairing, loss);
    }
    event_put_lost(edit_patches(&repairing->edit, loss->world), number);
    return "its consumers are told that it is lost";
}

// A copy that has lapsed is of an earlier use of the key.
static const char *replace_key(Repairing *repairing, const Loss *loss) {
    Slice copy = buffer_slice(&loss->copy);
    if (key_is_sound(buffer_slice(&loss->key), copy) && cells_expiry(copy) > repairing->clock_ms) {
        return take_copy(repairing, loss);
    }
    key_put_spent(edit_patches(&repairing->edit, loss->world), buffer_slice(&loss->key),
                  repairing->clock_ms);
    return "its answer is lost, so whatever is sent under it is refused with key_reused";
}

static const char *replace_page(Repairing *repairing, const Loss *loss) {
    if (loss->copy.size && !repairing->has_lost_records && !repairing->has_lost_world) {
        return take_copy(repairing, loss);
    }
    repairing->has_lost_records = true;
    return "its records are lost, and balances make up for them";
}

// Who exists is listed anew from the players themselves. Any other name may have been erased any
// number of times, and the date is above that.
static const char *replace_names(Repairing *repairing, const Loss *loss) {
    names_put_first_generation(edit_patches(&repairing->edit, 0), buffer_slice(&loss->key),
                               wall_ms());
    return "made again from the players";
}

static const char *replace(Repairing *repairing, const Loss *loss) {
    Slice name = buffer_slice(&loss->key);
    int64_t number = 0;
    if (slice_strip(&name, EVENT_PREFIX) && text_to_int(name, &number) && number > 0) {
        return replace_event(repairing, loss, number);
    }
    if (slice_starts_with(name, KEY_PREFIX)) {
        return replace_key(repairing, loss);
    }
    if (slice_starts_with(name, PAGE_PREFIX)) {
        return replace_page(repairing, loss);
    }
    if (slice_starts_with(name, NAMES_PREFIX)) {
        return replace_names(repairing, loss);
    }
    if (slice_starts_with(name, DIRECTORY_PREFIX)) {
        return "made again from the players";
    }
    // The backup's copy would give some players a second letter.
    if (slice_starts_with(name, MAILING_PREFIX)) {
        return "ended, so those who do not have its letter yet get none";
    }
    if (slice_starts_with(name, BALANCE_PREFIX)) {
        return "made again from what its owner has";
    }
    if (slice_starts_with(name, SPAN_PREFIX) || slice_starts_with(name, INDEX_PREFIX)) {
        return "made again from the ledger";
    }
    return slice_starts_with(name, SESSION_PREFIX) ? "ended" : "dropped";
}

void replace_small_documents(Repairing *repairing) {
    MAP_EACH (entry, repairing->worlds) {
        const FoundWorld *world = map_value(entry);
        if (world->is_sound && !is_ledger_whole_again(repairing, world)) {
            repairing->has_lost_records = true;
        }
    }
    MAP_EACH (entry, repairing->losses) {
        const Loss *loss = map_value(entry);
        Slice key = buffer_slice(&loss->key);
        if (!owner_of_key(key, &(OwnerName){0}) && !slice_is(key, WORLD_KEY)) {
            repair_report(repairing, key, "%s", replace(repairing, loss));
        }
    }
    edit_save(&repairing->edit);
}
