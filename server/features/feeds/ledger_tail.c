#include "feeds/ledger_tail.h"

#include "documents/commits.h"
#include "documents/world.h"

enum {
    TAIL_BYTES_MAX = 4 * 1024 * 1024,
    TAIL_US_MAX = 2000000, // short, since an erasure or an undo changes only what is saved
};

typedef struct {
    int64_t number;
    int64_t added_us;
    Buffer cell; // as its page has it
} Entry;

typedef struct {
    size_t readers;
    int64_t after; // it has all the records between these two
    int64_t until;
    LIST(Entry) entries;
    size_t bytes;
} Tail;

static void release_tail(void *state) {
    Tail *tail = state;
    LIST_EACH (i, tail->entries) {
        buffer_free(&tail->entries.at[i].cell);
    }
    free(tail->entries.at);
    *tail = (Tail){0};
}

static const AttachmentType TAIL = {sizeof(Tail), release_tail};

// NULL unless it has readers.
static Tail *find_tail(const Engine *engine) {
    Tail *tail = attachment_find(&engine->attachments, &TAIL);
    return tail && tail->readers ? tail : NULL;
}

void ledger_tail_join(Engine *engine) {
    Tail *tail = attachment_get(&engine->attachments, &TAIL);
    if (tail->readers++ == 0) {
        tail->after = tail->until = engine->world->counters.records;
    }
}

void ledger_tail_leave(Engine *engine) {
    Tail *tail = find_tail(engine);
    REQUIRE(tail != NULL);
    if (--tail->readers == 0) {
        release_tail(tail);
    }
}

static void drop_oldest(Tail *tail, size_t bytes_kept, int64_t added_since_us) {
    size_t count = 0;
    for (; count < tail->entries.count; count++) {
        Entry *entry = &tail->entries.at[count];
        if (tail->bytes <= bytes_kept && entry->added_us >= added_since_us) {
            break;
        }
        tail->after = entry->number;
        tail->bytes -= entry->cell.size;
        buffer_free(&entry->cell);
    }
    if (count) {
        tail->entries.count -= count;
        memmove(tail->entries.at, tail->entries.at + count, tail->entries.count * sizeof(Entry));
    }
}

// A patch may also mark, rewrite or delete older records.
static void add_new_records(Engine *engine, Tail *tail, Reader cells) {
    for (Slice rest = cells.rest; cell_next(&cells, &(Cell){0}); rest = cells.rest) {
        Slice cell = {rest.data, rest.size - cells.rest.size};
        SavedRecord record;
        if (page_next(&(Reader){.rest = cell}, &record) && record.head.number > tail->until) {
            Entry entry = {record.head.number, engine->now.steady_us};
            buffer_append(&entry.cell, cell);
            LIST_ADD(tail->entries, entry);
            tail->bytes += cell.size;
            tail->until = entry.number;
        }
    }
}

void ledger_tail_note_patches(Engine *engine) {
    Tail *tail = find_tail(engine);
    if (tail == NULL || tail->until == engine->world->counters.records) {
        return;
    }
    Reader patches = reader_of(buffer_slice(&commits_patches(engine)->bytes));
    for (Patch patch; patch_next(&patches, &patch);) {
        if (slice_starts_with(patch.key, PAGE_PREFIX)) {
            add_new_records(engine, tail, reader_of(patch.cells));
        }
    }
    tail->until = engine->world->counters.records;
    if (tail->bytes > TAIL_BYTES_MAX) {
        drop_oldest(tail, TAIL_BYTES_MAX / 2, 0); // so that not every commit has to
    }
}

void ledger_tail_trim(Engine *engine) {
    Tail *tail = find_tail(engine);
    if (tail && tail->entries.count &&
        engine->now.steady_us - tail->entries.at[0].added_us > TAIL_US_MAX) {
        drop_oldest(tail, TAIL_BYTES_MAX, engine->now.steady_us - TAIL_US_MAX / 2);
    }
}

bool ledger_tail_reaches(const Engine *engine, int64_t after) {
    return after >= find_tail(engine)->after;
}

bool ledger_tail_next(const Engine *engine, int64_t *after, SavedRecord *record) {
    const Tail *tail = find_tail(engine);
    REQUIRE(*after >= tail->after);
    size_t low = 0;
    for (size_t high = tail->entries.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (tail->entries.at[middle].number <= *after) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == tail->entries.count) {
        *after = MAX_OF(*after, tail->until);
        return false;
    }
    *after = tail->entries.at[low].number;
    bool is_read = page_next(&(Reader){.rest = buffer_slice(&tail->entries.at[low].cell)}, record);
    REQUIRE(is_read);
    return true;
}
