// Judges what is on the disk. This is the one file that knows how the server names its documents
// and cells: see the top of server/core/owner.c and session.c.
#include "cells.h"
#include "records.h"

#include <string.h>

static SessionRecord *record_of(Judge *judge, Slice id) {
    SessionRecord *session = map_get(&judge->sessions, id);
    if (session == NULL) {
        session = NEW(SessionRecord);
        map_put(&judge->sessions, id, session);
    }
    return session;
}

static void note_answers(SessionRecord *session, Slice cells) {
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        if (cell.value.size && slice_strip(&cell.name, "a")) {
            int64_t sequence = 0;
            for (size_t i = 0; i < cell.name.size; i++) {
                sequence = sequence * 256 + cell.name.data[i];
            }
            session->synced = MAX_OF(session->synced, sequence);
        }
    }
}

void judge_synced(Judge *judge, Slice patches) {
    Patch patch;
    for (Reader reader = reader_of(patches); patch_next(&reader, &patch);) {
        if (slice_strip(&patch.key, "session/")) {
            note_answers(record_of(judge, patch.key), patch.cells);
        }
    }
}

// Where each stack lies is judged when the document is next loaded and shown.
static void check_holder(Judge *judge, int holder, Slice cells, int64_t totals[ITEMS]) {
    const Holder *expected = &judge->model.holders[holder];
    const char *name = HOLDER_NAMES[holder];
    CHECK("saved", expected->exists == (cells.size > 0), "%s is %s", name,
          expected->exists ? "not saved" : "saved, but does not exist");
    int64_t surplus[ITEMS] = {0};
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        if (slice_strip(&cell.name, "s/")) {
            Reader value = reader_of(cell.value);
            int64_t count = (int64_t)reader_int(&value, 4);
            int64_t item = item_keyed(value.rest);
            surplus[item] += count;
            totals[item] += count;
        }
    }
    for (int rack = 0; rack < RACKS; rack++) {
        for (int i = 0; i < RACK_SLOTS; i++) {
            surplus[expected->piles[rack][i].item] -= expected->piles[rack][i].count;
        }
    }
    for (int item = 0; item < ITEMS; item++) {
        CHECK("saved", surplus[item] == 0, "%s is saved with %+" PRId64 " %s", name, surplus[item],
              ITEM_KEYS[item]);
    }
}

void judge_saves(Judge *judge, Slice (*read)(void *context, Slice key), void *context) {
    int64_t totals[ITEMS] = {0};
    Buffer key = {0};
    for (int holder = 0; holder < HOLDERS; holder++) {
        key.size = 0;
        buffer_append(&key, slice_of(holder < PLAYERS ? "player/" : "chest/"));
        buffer_append(&key, slice_of(HOLDER_NAMES[holder]));
        check_holder(judge, holder, read(context, buffer_slice(&key)), totals);
    }
    buffer_free(&key);
    CHECK("supply", memcmp(totals, judge->model.supply, sizeof totals) == 0,
          "the saved totals are not what was made less what was destroyed");
}
