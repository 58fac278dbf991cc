// The search through the ledger. Each request reads a bounded part: the pages that the index names
// or, if it asks only for a time, the next ones. One whose part has a damaged document is refused.
#include "dispatch/handling.h"
#include "history/requests.h"
#include "history/shown_records.h"
#include "transaction/ledger_index.h"
#include "transaction/pages.h"

#include <string.h>

enum { PAGES_AT_ONCE = 32, INDEX_DOCUMENTS_AT_ONCE = 32, ANSWER_BYTES_WANTED = 256 * 1024 };

// `item_keys` are all that the item has had.
static bool has_wanted_move(const WireTrace *search, Slice item_keys, Slice moves) {
    WireMoved move;
    for (Reader reader = reader_of(moves); record_next_move(&reader, &move);) {
        if ((search->serial == 0 || search->serial == move.serial ||
             search->serial == move.was_serial) &&
            (search->item.size == 0 || all_keys_have(item_keys, move.item)) &&
            (search->owner.name.size == 0 || party_is(move.from, search->owner) ||
             party_is(move.to, search->owner))) {
            return true;
        }
    }
    return false;
}

static bool is_about_wanted(const WireTrace *search, const WireRecord *head) {
    return search->serial == 0 && search->item.size == 0 &&
           (search->owner.name.size == 0 || party_is(head->about, search->owner));
}

static bool is_wanted(const WireTrace *search, Slice item_keys, const SavedRecord *record) {
    const WireRecord *head = &record->head;
    bool is_seen =
        head->unix_ms / PAGE_MS == search->since_ms / PAGE_MS && head->number <= search->after;
    return !is_seen && head->unix_ms >= search->since_ms &&
           (search->until_ms == 0 || head->unix_ms < search->until_ms) &&
           (search->by.size == 0 || slice_equal(search->by, head->by)) &&
           (record_is_only_a_why(record) ? is_about_wanted(search, head)
                                         : has_wanted_move(search, item_keys, record->moves));
}

// A `history` is a `trace` with the serial 0.
static WireTrace search_of(const Section *operation) {
    if (operation->type == SECTION_TRACE) {
        return operation->trace;
    }
    const WireHistory *asked = &operation->history;
    return (WireTrace){asked->since_ms, asked->until_ms, asked->after,
                       asked->by,       asked->owner,    asked->item};
}

// A job's input is the item's keys, the operation, and then any `more` that is to end the answer.
static Slice item_keys_of_job(const StoreJob *job) {
    return reader_sized(&(Reader){.rest = buffer_slice(&job->input)}, 4);
}

static WireTrace search_of_job(const StoreJob *job, Slice *more) {
    Section operation;
    Reader input = reader_of(buffer_slice(&job->input));
    reader_sized(&input, 4);
    Reason reason = wire_get(&input, &operation);
    REQUIRE(reason == REASON_OK);
    *more = input.rest;
    return search_of(&operation);
}

static Slice first_page(PageKey *room, const WireTrace *search) {
    return page_key(room,
                    (RecordId){search->after + (search->after < INT64_MAX), search->since_ms});
}

static bool is_too_late(const WireTrace *search, int64_t unix_ms) {
    return search->until_ms && unix_ms >= search->until_ms;
}

static void put_more(Buffer *out, const WireTrace *search, RecordId next) {
    int64_t minute_ms = next.unix_ms - next.unix_ms % PAGE_MS;
    WIRE_PUT(out, MORE, more, MAX_OF(minute_ms, search->since_ms),
             .after = MAX_OF(next.number - 1, 0));
}

// Leaves a cell for each page: a byte, and then the sections of the records that are wanted.
static void search_page(StoreJob *job, Slice key, Slice cells) {
    if (!key_range_has(&job->range, key)) {
        return;
    }
    if (!page_is_sound(cells)) {
        cell_put(&job->damage, (Cell){key, cells});
        return;
    }
    WireTrace search = search_of_job(job, &(Slice){0});
    Buffer found = {0};
    buffer_put(&found, 0, 1);
    Reader reader = reader_of(cells);
    for (SavedRecord record; page_next(&reader, &record);) {
        if (is_wanted(&search, item_keys_of_job(job), &record)) {
            record_put_shown(&found, &record);
        }
    }
    cell_put(&job->cells, (Cell){key, buffer_slice(&found)});
    buffer_free(&found);
}

// Leaves a cell for the document itself, and for each of its first pages that the search has not
// passed.
static void search_index(StoreJob *job, Slice key, Slice cells) {
    if (cells.size == 0 || !key_range_has(&job->range, key)) {
        return;
    }
    if (!index_is_sound(key, cells)) {
        cell_put(&job->damage, (Cell){key, cells});
        return;
    }
    cell_put(&job->cells, (Cell){key, slice_of("1")});
    WireTrace search = search_of_job(job, &(Slice){0});
    PageKey first;
    PageKey last = {""};
    first_page(&first, &search);
    Reader reader = reader_of(cells);
    size_t count = 0;
    for (RecordId id; count <= PAGES_AT_ONCE && index_next(&reader, &id);) {
        PageKey page;
        page_key(&page, id);
        if (strcmp(page.text, first.text) >= 0 && strcmp(page.text, last.text) != 0) {
            cell_put(&job->cells, (Cell){slice_of(page.text), slice_of("1")});
            last = page;
            count++;
        }
    }
}

static StoreJob *create_job(const Request *request, void (*visit)(StoreJob *, Slice, Slice)) {
    StoreJob *job = NEW(StoreJob);
    *job = (StoreJob){JOB_SCAN, .range.is_everywhere = true, .visit = visit};
    Buffer keys = {0};
    catalog_put_all_keys(&keys, request->engine->catalog, search_of(&request->operation).item);
    buffer_put_sized(&job->input, buffer_slice(&keys), 4);
    buffer_free(&keys);
    wire_put(&job->input, &request->operation);
    return job;
}

static bool has_had_other_keys(const Catalog *catalog, Slice key) {
    const Item *item = catalog_item_by_any_key(catalog, key);
    return item && item->former_keys.count;
}

// The one that is likely to have the fewest records. Returns false if none covers all of them.
static bool choose_term(const Catalog *catalog, const WireTrace *search, Term *term) {
    if (search->serial) {
        *term = term_of_serial(search->serial);
    } else if (search->owner.name.size) {
        *term = term_of_owner(search->owner);
    } else if (search->by.size) {
        *term = term_of_asker(search->by);
    } else if (search->item.size && !has_had_other_keys(catalog, search->item)) {
        *term = term_of_item(search->item);
    } else {
        return false;
    }
    return true;
}

static Reason start_search(Request *request, const WireTrace *search) {
    Term term = 0;
    if (choose_term(request->engine->catalog, search, &term)) {
        StoreJob *job = create_job(request, search_index);
        job->range.limit = INDEX_DOCUMENTS_AT_ONCE + 1;
        index_choose_range(&job->range, term, search->since_ms);
        return request_scan(request, job);
    }
    StoreJob *job = create_job(request, search_page);
    job->range.limit = PAGES_AT_ONCE + 1;
    buffer_append(&job->range.prefix, slice_of(PAGE_PREFIX));
    buffer_append(&job->range.first, first_page(&(PageKey){0}, search));
    return request_scan(request, job);
}

// Adds the pages to the job's range. Returns where the search goes on; INT64_MAX if it ends with
// them.
static RecordId choose_pages(StoreJob *job, const WireTrace *search, Slice found) {
    RecordId next = {0, INT64_MAX};
    size_t documents = 0;
    size_t pages = 0;
    Cell cell;
    for (Reader reader = reader_of(found); cell_next(&reader, &cell);) {
        // The index's own keys sort first. From the last of them on, some world may have more.
        if (slice_starts_with(cell.name, INDEX_PREFIX)) {
            if (documents++ == INDEX_DOCUMENTS_AT_ONCE) {
                next.unix_ms = index_start_ms(cell.name);
            }
            continue;
        }
        RecordId page = page_start(cell.name);
        if (page.unix_ms >= next.unix_ms) {
            break;
        }
        if (pages++ == PAGES_AT_ONCE || is_too_late(search, page.unix_ms)) {
            return page;
        }
        key_range_add_key(&job->range, cell.name);
    }
    return next;
}

static Reason search_listed_pages(Request *request, const WireTrace *search, Slice found) {
    StoreJob *job = create_job(request, search_page);
    RecordId next = choose_pages(job, search, found);
    bool has_pages = job->range.keys.size > 0;
    if (next.unix_ms != INT64_MAX && !is_too_late(search, next.unix_ms)) {
        put_more(has_pages ? &job->input : &request->attached, search, next);
    }
    if (has_pages) {
        return request_scan(request, job);
    }
    store_job_destroy(job);
    return REASON_OK;
}

// Returns false if the answer is full.
static bool attach_records(Request *request, const WireTrace *search, Slice sections) {
    Section section;
    for (Reader reader = reader_of(sections); reader.rest.size && !wire_get(&reader, &section);) {
        if (section.type == SECTION_RECORD && request->attached.size > ANSWER_BYTES_WANTED) {
            put_more(&request->attached, search,
                     (RecordId){section.record.number, section.record.unix_ms});
            return false;
        }
        record_put_present(&request->attached, request->engine->catalog, section);
    }
    return true;
}

static void attach_pages(Request *request, const WireTrace *search, Slice found) {
    Reader pages = reader_of(found);
    Cell page;
    for (int count = 0;
         cell_next(&pages, &page) && !is_too_late(search, page_start(page.name).unix_ms); count++) {
        if (count == PAGES_AT_ONCE) {
            put_more(&request->attached, search, page_start(page.name));
            return;
        }
        if (!attach_records(request, search, slice_from(page.value, 1))) {
            return;
        }
    }
    Slice more;
    search_of_job(request_finished_scan(request), &more);
    buffer_append(&request->attached, more);
}

static bool is_searched(const Request *request, Slice key) {
    WireTrace search = search_of(&request->operation);
    if (!key_range_has(&request_finished_scan(request)->range, key)) {
        return false;
    }
    bool is_index = slice_starts_with(key, INDEX_PREFIX);
    return !is_too_late(&search, is_index ? index_start_ms(key) : page_start(key).unix_ms);
}

Reason handle_history(Request *request) {
    WireTrace search = search_of(&request->operation);
    // The codec lets later kinds pass, for the clients' sake.
    if (search.owner.kind > OWNER_MAILBOX) {
        return request_refuse(request, REASON_OUT_OF_RANGE, "kind must be from 0 to %d",
                              OWNER_MAILBOX);
    }
    const StoreJob *done = request_finished_scan(request);
    if (done == NULL) {
        return start_search(request, &search);
    }
    Reason reason = request_check_scan(request, is_searched);
    if (reason) {
        return reason;
    }
    Buffer ordered = {0};
    cells_normalize(&ordered, buffer_slice(&done->cells));
    if (done->visit == search_index) {
        reason = search_listed_pages(request, &search, buffer_slice(&ordered));
    } else {
        attach_pages(request, &search, buffer_slice(&ordered));
    }
    buffer_free(&ordered);
    return reason;
}
