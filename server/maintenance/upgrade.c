// Format 1 kept every deadline by the wall clock. So the world clock starts at the wall clock's
// time when the world was last served, and each deadline keeps its number and its remaining time.
#include "maintenance/upgrade.h"

#include "clock/clock.h"
#include "documents/world.h"
#include "maintenance/indexes.h"
#include "transaction/pages.h"

#include <inttypes.h>

static void note_newest_record(void *context, const Document *page) {
    int64_t *newest_ms = context;
    Reader records = reader_of(page->cells);
    for (SavedRecord record; !page->is_damaged && page_next(&records, &record);) {
        *newest_ms = MAX_OF(*newest_ms, record.head.unix_ms);
    }
}

static int64_t first_clock(Edit *edit) {
    int64_t last_served_ms = edit->store->last_served_ms;
    edit_scan(edit, PAGE_PREFIX, note_newest_record, &last_served_ms);
    return last_served_ms ? MIN_OF(last_served_ms, wall_ms()) : wall_ms();
}

static void give_clock(void *context, const Document *world) {
    Edit *edit = context;
    if (!world->is_damaged && slice_is(world->key, WORLD_KEY)) {
        world_put_first_clock(edit_patches(edit, world->world), world->cells, edit->clock_ms);
    }
}

void upgrade_store(Edit *edit) {
    if (edit->store->format == STORED_FORMAT) {
        return;
    }
    edit_say(edit, "upgrading the saved data from format %" PRId64 " to %d", edit->store->format,
             STORED_FORMAT);
    edit->clock_ms = first_clock(edit);
    edit_scan(edit, WORLD_KEY, give_clock, edit);
    index_ledger(edit, edit->clock_ms);
    index_players(edit);
    edit->store->format = STORED_FORMAT;
}

static bool run_upgrade(void *reporter, Store *store, Problem *problem) {
    Edit edit = {store, *(const Reporter *)reporter, problem};
    upgrade_store(&edit);
    return edit_finish(&edit);
}

Editor upgrade_editor(Reporter *reporter) {
    return (Editor){run_upgrade, reporter};
}
