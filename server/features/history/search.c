// The search through the ledger. Each request reads a bounded part, so that saving goes on in
// between. One whose part has a damaged page is refused.
#include "dispatch/handling.h"
#include "history/requests.h"
#include "transaction/pages.h"

enum { PAGES_AT_ONCE = 32, ANSWER_BYTES_WANTED = 256 * 1024 };

static bool is_party(OwnerName wanted, OwnerName party) {
    return slice_equal(wanted.name, party.name) &&
           (wanted.kind == party.kind ||
            (wanted.kind == OWNER_PLAYER && party.kind == OWNER_MAILBOX));
}

static bool has_wanted_move(const WireHistory *search, Slice moves) {
    WireMoved move;
    for (Reader reader = reader_of(moves); record_next_move(&reader, &move);) {
        if ((search->item.size == 0 || slice_equal(search->item, move.item)) &&
            (search->owner.name.size == 0 || is_party(search->owner, move.from) ||
             is_party(search->owner, move.to))) {
            return true;
        }
    }
    return false;
}

static bool is_wanted(const WireHistory *search, const SavedRecord *record) {
    const WireRecord *head = &record->head;
    bool is_seen =
        head->unix_ms / PAGE_MS == search->since_ms / PAGE_MS && head->number <= search->after;
    return !is_seen && head->unix_ms >= search->since_ms &&
           (search->until_ms == 0 || head->unix_ms < search->until_ms) &&
           (search->by.size == 0 || slice_equal(search->by, head->by)) &&
           has_wanted_move(search, record->moves);
}

static void put_record(Buffer *out, const SavedRecord *record) {
    Reader moves = reader_of(record->moves);
    for (int i = 0; i < RECORD_MOVES_MAX && record_next_move(&moves, &(WireMoved){0}); i++) {
    }
    wire_put(out, &(Section){.type = SECTION_RECORD, .record = record->head});
    buffer_append(out, (Slice){record->moves.data, record->moves.size - moves.rest.size});
}

// Leaves a cell for each page: a byte, and then the sections of the records that are wanted.
static void search_page(StoreJob *job, Slice key, Slice cells) {
    Section search;
    if (!key_range_has(&job->range, key) ||
        wire_get(&(Reader){.rest = buffer_slice(&job->input)}, &search)) {
        return;
    }
    if (!page_is_sound(cells)) {
        cell_put(&job->damage, (Cell){key, cells});
        return;
    }
    Buffer found = {0};
    buffer_put(&found, 0, 1);
    Reader reader = reader_of(cells);
    for (SavedRecord record; page_next(&reader, &record);) {
        if (is_wanted(&search.history, &record)) {
            put_record(&found, &record);
        }
    }
    cell_put(&job->cells, (Cell){key, buffer_slice(&found)});
    buffer_free(&found);
}

static Reason start_search(Request *request) {
    const WireHistory *search = &request->operation.history;
    StoreJob *job = NEW(StoreJob);
    job->visit = search_page;
    job->range.is_everywhere = true;
    job->range.limit = PAGES_AT_ONCE + 1;
    wire_put(&job->input, &request->operation);
    buffer_append(&job->range.prefix, slice_of(PAGE_PREFIX));
    RecordId first = {search->after + (search->after < INT64_MAX), search->since_ms};
    buffer_append(&job->range.first, page_key(&(PageKey){0}, first));
    return request_scan(request, job);
}

static void go_on_at(Request *request, RecordId next) {
    int64_t minute_ms = next.unix_ms - next.unix_ms % PAGE_MS;
    WIRE_PUT(&request->attached, MORE, more, MAX_OF(minute_ms, request->operation.history.since_ms),
             .after = MAX_OF(next.number - 1, 0));
}

// Returns false if the answer is full.
static bool attach_records(Request *request, Slice sections) {
    Section section;
    for (Reader reader = reader_of(sections); reader.rest.size && !wire_get(&reader, &section);) {
        if (section.type == SECTION_RECORD && request->attached.size > ANSWER_BYTES_WANTED) {
            go_on_at(request, (RecordId){section.record.number, section.record.unix_ms});
            return false;
        }
        wire_put(&request->attached, &section);
    }
    return true;
}

static bool is_searched_page(const Request *request, Slice key) {
    int64_t until_ms = request->operation.history.until_ms;
    return key_range_has(&request_finished_scan(request)->range, key) &&
           (until_ms == 0 || page_start(key).unix_ms < until_ms);
}

Reason handle_history(Request *request) {
    // The codec lets later kinds pass, for the clients' sake.
    if (request->operation.history.owner.kind > OWNER_MAILBOX) {
        return request_refuse(request, REASON_OUT_OF_RANGE, "kind must be from 0 to %d",
                              OWNER_MAILBOX);
    }
    const StoreJob *done = request_finished_scan(request);
    if (done == NULL) {
        return start_search(request);
    }
    Reason reason = request_check_scan(request, is_searched_page);
    if (reason) {
        return reason;
    }
    int64_t until_ms = request->operation.history.until_ms;
    Buffer ordered = {0};
    cells_normalize(&ordered, buffer_slice(&done->cells));
    Reader pages = reader_of(buffer_slice(&ordered));
    Cell page;
    for (int count = 0;
         cell_next(&pages, &page) && (!until_ms || page_start(page.name).unix_ms < until_ms);
         count++) {
        if (count == PAGES_AT_ONCE) {
            go_on_at(request, page_start(page.name));
        }
        if (count == PAGES_AT_ONCE || !attach_records(request, slice_from(page.value, 1))) {
            break;
        }
    }
    buffer_free(&ordered);
    return REASON_OK;
}
