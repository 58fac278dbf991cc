// The query for the names of all players, a page at a time. It reads the directory in the store,
// and is refused if that fails. A player who is damaged still exists, and is listed.
#include "documents/directory.h"
#include "directory/requests.h"
#include "dispatch/handling.h"
#include "sessions/players.h"

// One more than a page tells whether another page follows.
enum { SCANNED_AT_ONCE = PAGE_ENTRIES + 1 };

typedef LIST(Slice) Found;

// Leaves a cell for each entry, named by its key, with the player's name.
static void note_entry(const KeyRange *range, Slice key, Buffer *entries) {
    Slice name;
    if (key_range_has(range, key) && directory_name_of_key(key, &name)) {
        cell_put(entries, (Cell){key, name});
    }
}

static void visit_entry(StoreJob *job, Slice key, Slice cells) {
    if (cells.size) {
        note_entry(&job->range, key, &job->cells);
    }
}

// The job's input keeps the names that earlier scans have found. Its total is 1 if the range has
// names without the prefix too.
static Reason scan_after(Request *request, Slice after, const Found *found) {
    StoreJob *job = NEW(StoreJob);
    *job = (StoreJob){JOB_SCAN, .range.limit = SCANNED_AT_ONCE, .visit = visit_entry};
    job->total = !directory_key_prefix(&job->range.prefix, request->operation.players.prefix);
    directory_key(&job->range.first, after);
    buffer_put(&job->range.first, 0, 1);
    LIST_EACH (i, *found) {
        buffer_put_sized(&job->input, found->at[i], 1);
    }
    return request_scan(request, job);
}

static void put_entries_in_order(const StoreJob *scan, Buffer *ordered) {
    Buffer entries = {0};
    buffer_append(&entries, buffer_slice(&scan->cells));
    Cell damaged;
    for (Reader keys = reader_of(buffer_slice(&scan->damage)); cell_next(&keys, &damaged);) {
        note_entry(&scan->range, damaged.name, &entries);
    }
    cells_normalize(ordered, buffer_slice(&entries));
    buffer_free(&entries);
}

static void answer_with_page(Request *request, const Found *found) {
    for (size_t i = 0; i < MIN_OF(found->count, PAGE_ENTRIES); i++) {
        const Owner *player = owner_find(request->engine, player_named(found->at[i]));
        WIRE_PUT(&request->attached, ENTRY, entry, found->at[i],
                 .value = player && player_connection(player));
    }
    request->answer.value = found->count > PAGE_ENTRIES;
}

static Reason take_scan(Request *request, const StoreJob *scan, Slice entries) {
    Found found = {0};
    for (Reader earlier = reader_of(buffer_slice(&scan->input)); earlier.rest.size;) {
        LIST_ADD(found, reader_sized(&earlier, 1));
    }
    Reader reader = reader_of(entries);
    Cell entry = {0};
    size_t scanned = 0;
    for (; scanned < SCANNED_AT_ONCE && cell_next(&reader, &entry); scanned++) {
        if (!scan->total ||
            directory_name_has_prefix(entry.value, request->operation.players.prefix)) {
            LIST_ADD(found, entry.value);
        }
    }
    Reason reason = REASON_OK;
    if (scanned == SCANNED_AT_ONCE && found.count <= PAGE_ENTRIES) {
        reason = scan_after(request, entry.value, &found);
    } else {
        answer_with_page(request, &found);
    }
    free(found.at);
    return reason;
}

Reason handle_players(Request *request) {
    const StoreJob *scan = request_finished_scan(request);
    if (scan == NULL) {
        return scan_after(request, request->operation.players.after, &(Found){0});
    }
    if (scan->failed) {
        return REASON_LOAD_FAILED;
    }
    Buffer entries = {0};
    put_entries_in_order(scan, &entries);
    Reason reason = take_scan(request, scan, buffer_slice(&entries));
    buffer_free(&entries);
    return reason;
}

const Feature DIRECTORY_FEATURE = {
    .requests = DIRECTORY_REQUESTS,
    .documents = (const DocumentKind[]){{DIRECTORY_PREFIX, directory_entry_is_sound}, {0}},
};
