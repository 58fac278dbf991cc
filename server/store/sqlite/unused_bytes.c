#include "sqlite/unused_bytes.h"

#include "clock/clock.h"

enum { SLICE_US = 2000, SLICE_WRITTEN_PAGES = 128 };
enum { FILE_HEADER_BYTES = 100, PAGE_BYTES_MAX = 65536, PAGE_NUMBER_BYTES = 4 };
enum { INDEX_INTERIOR = 2, TABLE_INTERIOR = 5, INDEX_LEAF = 10, TABLE_LEAF = 13 };

void wiper_free(Wiper *wiper) {
    free(wiper->queue.at);
    buffer_free(&wiper->live_pages);
    buffer_free(&wiper->wiped_free_pages);
}

// SQLite's numbers are big-endian.
static uint32_t take_number(Reader *reader, size_t width) {
    uint32_t number = 0;
    for (size_t i = 0; i < width; i++) {
        number = number << 8 | (uint32_t)reader_int(reader, 1);
    }
    return number;
}

static uint64_t take_varint(Reader *reader) {
    uint64_t number = 0;
    for (int i = 0; i < 8; i++) {
        uint64_t byte = reader_int(reader, 1);
        number = number << 7 | (byte & 0x7f);
        if (byte < 0x80) {
            return number;
        }
    }
    return number << 8 | reader_int(reader, 1);
}

static Reader reader_at(Slice bytes, size_t offset) {
    Reader reader = reader_of(bytes);
    reader_bytes(&reader, offset);
    return reader;
}

static uint32_t number_at(Slice bytes, size_t offset, size_t width) {
    Reader reader = reader_at(bytes, offset);
    return take_number(&reader, width);
}

static bool has_page(const Buffer *set, uint32_t number) {
    return number / 8 < set->size && set->data[number / 8] >> number % 8 & 1;
}

static void add_page(Buffer *set, uint32_t number) {
    if (number / 8 >= set->size) {
        size_t missing = number / 8 + 1 - set->size;
        memset(buffer_extend(set, missing), 0, missing);
    }
    set->data[number / 8] |= (uint8_t)(1 << number % 8);
}

// A free page may lie past the file's end, and then reads as zeros.
static bool read_bytes(Wiper *wiper, uint8_t *bytes, uint32_t size, int64_t offset) {
    if (!wiper->error) {
        int code = wiper->file->pMethods->xRead(wiper->file, bytes, (int)size, offset);
        wiper->error = code == SQLITE_IOERR_SHORT_READ ? SQLITE_OK : code;
    }
    return !wiper->error;
}

// It goes through SQLite's own handle, since closing another would drop the locks on the file.
void wiper_begin_slice(Wiper *wiper) {
    wiper->written_pages = 0;
    wiper->ends_at_us = steady_us() + SLICE_US;
    wiper->error =
        sqlite3_file_control(wiper->db, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&wiper->file);
    uint8_t bytes[FILE_HEADER_BYTES] = {0};
    read_bytes(wiper, bytes, sizeof bytes, 0);
    Slice header = SLICE_OF_ARRAY(bytes);
    uint32_t page_bytes = number_at(header, 16, 2);
    wiper->page_bytes = page_bytes == 1 ? PAGE_BYTES_MAX : page_bytes;
    wiper->usable_bytes = wiper->page_bytes - number_at(header, 20, 1);
    wiper->page_count = number_at(header, 28, 4);
    wiper->first_trunk = number_at(header, 32, 4);
    if (!wiper->error && wiper->page_bytes < 512) {
        wiper->error = SQLITE_CORRUPT;
    }
}

bool wiper_end_slice(Wiper *wiper, Problem *problem) {
    // Or SQLite would write the old bytes again, from its cache.
    sqlite3_db_release_memory(wiper->db);
    if (!wiper->error && wiper->written_pages) {
        wiper->error = wiper->file->pMethods->xSync(wiper->file, SQLITE_SYNC_NORMAL);
    }
    return !wiper->error || fail(problem, "%s", sqlite3_errstr(wiper->error));
}

static bool is_slice_over(const Wiper *wiper) {
    return wiper->error || wiper->written_pages >= SLICE_WRITTEN_PAGES ||
           steady_us() >= wiper->ends_at_us;
}

// A page as it was found, and a copy that gets only the parts which are in use.
typedef struct {
    uint32_t number;
    Slice found; // without the bytes that are reserved at its end
    uint8_t *kept;
    uint8_t *room; // for both
} Page;

// The caller frees the page's room, unless this fails. The first page has only the schema.
static bool read_page(Wiper *wiper, uint32_t number, Page *page) {
    if (number < 2 || number > wiper->page_count || has_page(&wiper->live_pages, number)) {
        wiper->has_met_damage = true;
        return false;
    }
    uint8_t *room = alloc_zeroed(2, wiper->usable_bytes);
    if (!read_bytes(wiper, room, wiper->usable_bytes, (int64_t)(number - 1) * wiper->page_bytes)) {
        free(room);
        return false;
    }
    *page = (Page){number, {room, wiper->usable_bytes}, room + wiper->usable_bytes, room};
    return true;
}

// Returns false if that part does not lie within the page.
static bool keep(const Page *page, size_t offset, size_t size) {
    if (offset > page->found.size || size > page->found.size - offset) {
        return false;
    }
    memcpy(page->kept + offset, page->found.data + offset, size);
    return true;
}

static void write_kept(Wiper *wiper, const Page *page) {
    if (wiper->error || memcmp(page->kept, page->found.data, page->found.size) == 0) {
        return;
    }
    wiper->error = wiper->file->pMethods->xWrite(wiper->file, page->kept, (int)page->found.size,
                                                 (int64_t)(page->number - 1) * wiper->page_bytes);
    wiper->written_pages++;
}

// Each page of the chain starts with the number of the next. Only the last has room to spare.
static void wipe_overflow(Wiper *wiper, uint32_t number, uint64_t bytes) {
    uint32_t bytes_in_a_page = wiper->usable_bytes - PAGE_NUMBER_BYTES;
    for (Page page; bytes && read_page(wiper, number, &page); free(page.room)) {
        add_page(&wiper->live_pages, number);
        number = number_at(page.found, 0, PAGE_NUMBER_BYTES);
        uint64_t here = MIN_OF(bytes, bytes_in_a_page);
        bytes -= here;
        if (bytes == 0 && number != 0) {
            wiper->has_met_damage = true;
        } else if (bytes == 0) {
            keep(&page, 0, PAGE_NUMBER_BYTES + here);
            write_kept(wiper, &page);
        }
    }
}

typedef struct {
    size_t size;
    uint32_t child; // of an interior page's cell
    uint32_t first_overflow;
    uint64_t overflow_bytes;
} TreeCell;

static bool is_interior(uint32_t type) {
    return type == INDEX_INTERIOR || type == TABLE_INTERIOR;
}

// How much of a row's bytes lie in its cell.
static uint64_t local_bytes(uint64_t usable, uint32_t type, uint64_t payload) {
    uint64_t most = type == TABLE_LEAF ? usable - 35 : (usable - 12) * 64 / 255 - 23;
    uint64_t least = (usable - 12) * 32 / 255 - 23;
    if (payload <= most) {
        return payload;
    }
    uint64_t filling_last_page = least + (payload - least) % (usable - PAGE_NUMBER_BYTES);
    return filling_last_page <= most ? filling_last_page : least;
}

static bool read_cell(const Page *page, uint32_t type, size_t offset, TreeCell *cell) {
    enum { CELL_BYTES_LEAST = 4 };
    *cell = (TreeCell){0};
    Reader reader = reader_at(page->found, offset);
    if (is_interior(type)) {
        cell->child = take_number(&reader, PAGE_NUMBER_BYTES);
    }
    uint64_t payload = type == TABLE_INTERIOR ? 0 : take_varint(&reader);
    if (type == TABLE_INTERIOR || type == TABLE_LEAF) {
        take_varint(&reader); // the rowid
    }
    uint64_t local = local_bytes(page->found.size, type, payload);
    reader_bytes(&reader, local);
    cell->overflow_bytes = payload - local;
    if (cell->overflow_bytes) {
        cell->first_overflow = take_number(&reader, PAGE_NUMBER_BYTES);
    }
    cell->size = MAX_OF(page->found.size - reader.rest.size - offset, CELL_BYTES_LEAST);
    return !reader.failed;
}

// Each free block starts with the offset of the next, and its own size. Adds up those sizes.
static bool keep_free_blocks(const Page *page, size_t content_start, size_t *bytes) {
    enum { BLOCK_HEADER_BYTES = 4 };
    size_t earliest = content_start;
    for (size_t at = number_at(page->found, 1, 2); at; at = number_at(page->found, at, 2)) {
        size_t size = number_at(page->found, at + 2, 2);
        if (at < earliest || size < BLOCK_HEADER_BYTES || !keep(page, at, BLOCK_HEADER_BYTES)) {
            return false;
        }
        earliest = at + size;
        *bytes += size;
    }
    return true;
}

typedef LIST(TreeCell) TreeCells;

// Returns false unless its cells, free blocks and fragments just fill the area that it gives them.
static bool keep_tree_page(const Page *page, uint32_t type, TreeCells *cells) {
    size_t header_bytes = is_interior(type) ? 12 : 8;
    size_t count = number_at(page->found, 3, 2);
    size_t content_start = number_at(page->found, 5, 2);
    content_start = content_start ? content_start : PAGE_BYTES_MAX;
    size_t content_bytes = number_at(page->found, 7, 1); // in fragments
    if (header_bytes + 2 * count > content_start || !keep(page, 0, header_bytes + 2 * count) ||
        !keep_free_blocks(page, content_start, &content_bytes)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        size_t offset = number_at(page->found, header_bytes + 2 * i, 2);
        TreeCell cell;
        if (offset < content_start || !read_cell(page, type, offset, &cell) ||
            !keep(page, offset, cell.size)) {
            return false;
        }
        content_bytes += cell.size;
        LIST_ADD(*cells, cell);
    }
    return content_start + content_bytes == page->found.size;
}

static void follow_cells(Wiper *wiper, const Page *page, uint32_t type, const TreeCells *cells) {
    LIST_EACH (i, *cells) {
        wipe_overflow(wiper, cells->at[i].first_overflow, cells->at[i].overflow_bytes);
        if (is_interior(type)) {
            LIST_ADD(wiper->queue, cells->at[i].child);
        }
    }
    if (is_interior(type)) {
        LIST_ADD(wiper->queue, number_at(page->found, 8, PAGE_NUMBER_BYTES));
    }
}

// Returns whether it is an interior page.
static bool wipe_tree_page(Wiper *wiper, uint32_t number) {
    Page page;
    if (!read_page(wiper, number, &page)) {
        return false;
    }
    add_page(&wiper->live_pages, number);
    uint32_t type = number_at(page.found, 0, 1);
    bool is_of_a_tree = is_interior(type) || type == INDEX_LEAF || type == TABLE_LEAF;
    TreeCells cells = {0};
    if (is_of_a_tree && keep_tree_page(&page, type, &cells)) {
        write_kept(wiper, &page);
        follow_cells(wiper, &page, type, &cells);
    } else {
        wiper->has_met_damage = true;
    }
    free(cells.at);
    free(page.room);
    return is_interior(type);
}

bool wiper_add_table(Wiper *wiper, const char *table, Problem *problem) {
    static const char *const SQL =
        "SELECT rootpage FROM sqlite_master WHERE tbl_name = ?1 AND rootpage > 0";
    sqlite3_stmt *query = NULL;
    if (!database_prepare(wiper->db, &SQL, 1, &query, problem)) {
        return false;
    }
    sqlite3_bind_text(query, 1, table, -1, SQLITE_STATIC);
    int code = 0;
    while ((code = sqlite3_step(query)) == SQLITE_ROW) {
        LIST_ADD(wiper->queue, (uint32_t)sqlite3_column_int64(query, 0));
    }
    bool is_read = database_finish(query, code, problem);
    sqlite3_finalize(query);
    return is_read;
}

// A tree that grows moves leaves from one interior page to another, so one slice reads all of
// those.
bool wiper_wipe_trees(Wiper *wiper, bool may_grow) {
    while (wiper->next < wiper->queue.count) {
        bool was_interior = wipe_tree_page(wiper, wiper->queue.at[wiper->next++]);
        if (is_slice_over(wiper) && !(may_grow && was_interior)) {
            return false;
        }
    }
    return true;
}

// A trunk has the number of the next, a count, and the numbers of that many other free pages.
// Returns false if the slice ends first.
static bool wipe_trunk(Wiper *wiper, const Page *trunk) {
    size_t count = number_at(trunk->found, PAGE_NUMBER_BYTES, 4);
    if (!keep(trunk, 0, (2 + count) * PAGE_NUMBER_BYTES)) {
        wiper->has_met_damage = true;
        return true;
    }
    write_kept(wiper, trunk);
    for (size_t i = 0; i < count; i++) {
        uint32_t number = number_at(trunk->found, (2 + i) * PAGE_NUMBER_BYTES, PAGE_NUMBER_BYTES);
        Page leaf;
        if (has_page(&wiper->wiped_free_pages, number) || !read_page(wiper, number, &leaf)) {
            continue;
        }
        add_page(&wiper->wiped_free_pages, number);
        write_kept(wiper, &leaf);
        free(leaf.room);
        if (is_slice_over(wiper)) {
            return false;
        }
    }
    return true;
}

// Each slice starts from the head, since commits take pages off the list in between.
bool wiper_wipe_free_pages(Wiper *wiper) {
    Buffer trunks = {0};
    bool is_on_time = true;
    Page trunk;
    for (uint32_t number = wiper->first_trunk;
         is_on_time && number && read_page(wiper, number, &trunk); free(trunk.room)) {
        add_page(&trunks, number);
        is_on_time = wipe_trunk(wiper, &trunk);
        number = number_at(trunk.found, 0, PAGE_NUMBER_BYTES);
        if (has_page(&trunks, number)) {
            wiper->has_met_damage = true;
            number = 0;
        }
    }
    buffer_free(&trunks);
    return is_on_time;
}
