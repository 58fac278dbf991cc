// A page is "ledger/MINUTE.INDEX". A record's cells are named by its number, big-endian to sort by:
//   NUMBER r      its record and moved sections
//   NUMBER u      the number of the record that undid it, u64
#include "transaction/pages.h"

#include "base/text.h"
#include "documents/commits.h"

#include <inttypes.h>
#include <string.h>

enum { NAME_BYTES = 9 };

typedef struct {
    Cached cached;
    Buffer cells;
    bool is_normalized;
} Page;

// What was saved while it was loading comes after what the load saw.
static bool read_page(Engine *engine, Cached *cached, Slice cells) {
    (void)engine;
    Page *page = (Page *)cached;
    Buffer later = page->cells;
    page->cells = (Buffer){0};
    buffer_append(&page->cells, cells);
    buffer_append(&page->cells, buffer_slice(&later));
    buffer_free(&later);
    return page_is_sound(cells);
}

static void release_page(Cached *cached) {
    buffer_free(&((Page *)cached)->cells);
}

static const CachedType TYPE = {PAGE_PREFIX, sizeof(Page), read_page, release_page};

Slice page_key(PageKey *room, RecordId record) {
    snprintf(room->text, sizeof room->text, PAGE_PREFIX "%0*" PRId64 ".%017" PRId64, MINUTE_DIGITS,
             record.unix_ms / PAGE_MS, record.number / PAGE_RECORDS);
    return slice_of(room->text);
}

RecordId page_start(Slice key) {
    Reader reader = reader_of(slice_from(key, strlen(PAGE_PREFIX)));
    int64_t minute = 0;
    int64_t index = 0;
    text_to_int(reader_bytes(&reader, MINUTE_DIGITS), &minute);
    reader_bytes(&reader, 1);
    text_to_int(reader.rest, &index);
    return (RecordId){index * PAGE_RECORDS, minute * PAGE_MS};
}

static bool is_mark_of(Cell mark, Cell record) {
    return mark.name.size == NAME_BYTES && mark.name.data[NAME_BYTES - 1] == 'u' &&
           memcmp(mark.name.data, record.name.data, NAME_BYTES - 1) == 0;
}

bool page_next(Reader *cells, SavedRecord *record) {
    Cell cell;
    if (!cell_next(cells, &cell)) {
        return false;
    }
    Reader value = reader_of(cell.value);
    Section head;
    if (cell.name.size != NAME_BYTES || wire_get(&value, &head) || head.type != SECTION_RECORD ||
        head.record.about.kind > OWNER_ERASED) {
        cells->failed = true;
        return false;
    }
    *record = (SavedRecord){head.record, value.rest, cell.value.size};
    Reader ahead = *cells;
    Cell mark;
    if (cell_next(&ahead, &mark) && is_mark_of(mark, cell)) {
        record->head.undone_by = cell_number(mark.value);
        *cells = ahead;
    }
    return true;
}

bool record_next_move(Reader *moves, WireMoved *move) {
    Section section = {0};
    if (moves->rest.size == 0) {
        return false;
    }
    moves->failed |= wire_get(moves, &section) || section.type != SECTION_MOVED ||
                     section.moved.from.kind > OWNER_ERASED || section.moved.to.kind > OWNER_ERASED;
    *move = section.moved;
    return !moves->failed;
}

bool page_is_sound(Slice cells) {
    Reader page = reader_of(cells);
    for (SavedRecord record; !page.failed && page_next(&page, &record);) {
        Reader moves = reader_of(record.moves);
        while (record_next_move(&moves, &(WireMoved){0})) {
        }
        page.failed = moves.failed;
    }
    return !page.failed;
}

int64_t page_record_bytes(Slice cells) {
    int64_t bytes = 0;
    Reader page = reader_of(cells);
    for (SavedRecord record; page_next(&page, &record);) {
        bytes += (int64_t)record.size;
    }
    return bytes;
}

static void save(Engine *engine, RecordId record, uint8_t kind, Slice value) {
    uint8_t name[NAME_BYTES] = {[NAME_BYTES - 1] = kind};
    for (size_t i = 0; i < 8; i++) {
        name[7 - i] = (uint8_t)(record.number >> (8 * i));
    }
    Slice key = page_key(&(PageKey){0}, record);
    Page *page = (Page *)cache_find(engine, &TYPE, slice_from(key, strlen(PAGE_PREFIX)));
    if (page) {
        cell_put(&page->cells, (Cell){SLICE_OF_ARRAY(name), value});
        page->is_normalized = false;
    }
    patches_set(commits_patches(engine), key, (Cell){SLICE_OF_ARRAY(name), value});
    work_count_cell(&engine->work, value.size);
}

void page_save_record(Engine *engine, RecordId record, Slice sections) {
    save(engine, record, 'r', sections);
}

void page_save_undone(Engine *engine, RecordId record, int64_t undone_by) {
    uint8_t value[8];
    bytes_set(value, (uint64_t)undone_by, sizeof value);
    save(engine, record, 'u', SLICE_OF_ARRAY(value));
}

void page_forget_record(Engine *engine, RecordId record) {
    save(engine, record, 'r', (Slice){0});
    save(engine, record, 'u', (Slice){0});
}

static Reason get_page(Engine *engine, Waiter *waiter, RecordId id, Cached **page) {
    PageKey room;
    return cache_get(engine, waiter, &TYPE, slice_from(page_key(&room, id), strlen(PAGE_PREFIX)),
                     page);
}

void page_load(Engine *engine, LoadSet *set, RecordId id) {
    Cached *cached = NULL;
    Reason reason = get_page(engine, NULL, id, &cached);
    load_set_add(set, reason, cached);
}

Reason page_find(Engine *engine, Waiter *waiter, RecordId id, SavedRecord *record) {
    Cached *cached = NULL;
    Reason reason = get_page(engine, waiter, id, &cached);
    Page *page = (Page *)cached;
    if (reason) {
        return reason;
    }
    if (!page->is_normalized) {
        Buffer normalized = {0};
        cells_normalize(&normalized, buffer_slice(&page->cells));
        buffer_free(&page->cells);
        page->cells = normalized;
        page->is_normalized = true;
    }
    Reader cells = reader_of(buffer_slice(&page->cells));
    while (page_next(&cells, record)) {
        if (record->head.number == id.number && record->head.unix_ms == id.unix_ms) {
            return REASON_OK;
        }
    }
    return cells.failed ? REASON_LOAD_FAILED : REASON_NO_SUCH_RECORD;
}
