#include "store/backlog.h"

#include "base/alloc.h"

enum { BULKY_BYTES = 8192, BULKY_KEPT_MAX = 64 };

// Compacting whenever the buffer is full makes memory follow what has changed, and not how often.
static void add_cells(Buffer *kept, Slice cells) {
    enum { SLACK_BYTES = 384 };
    if (kept->size && kept->size + cells.size >= kept->room) {
        Buffer latest = {0};
        buffer_grow(&latest, kept->size);
        cells_compact(&latest, buffer_slice(kept));
        buffer_free(kept);
        buffer_grow(kept, latest.size + latest.size / 2 + cells.size + SLACK_BYTES);
        buffer_append(kept, buffer_slice(&latest));
        buffer_free(&latest);
    }
    buffer_append(kept, cells);
}

// Each document is written about once for each length of the journal, so more of them want a longer
// one. Its end bounds the time that a start after a crash takes.
static uint64_t journal_bytes_max(const Backlog *backlog) {
    enum { LEAST = 16 * 1024 * 1024, MOST = 64 * 1024 * 1024, FOR_EACH_DOCUMENT = 4096 };
    return MIN_OF(MAX_OF(map_count(&backlog->documents) * FOR_EACH_DOCUMENT, LEAST), MOST);
}

size_t backlog_add(Backlog *backlog, int64_t commit, Slice patches) {
    size_t count = 0;
    Patch patch;
    for (Reader reader = reader_of(patches); patch_next(&reader, &patch); count++) {
        Unfolded *document = map_get(&backlog->documents, patch.key);
        if (document == NULL) {
            document = NEW(Unfolded);
            *document = (Unfolded){.first_commit = commit, .bytes_before = backlog->bytes};
            map_put(&backlog->documents, patch.key, document);
            if (backlog->keeps_order) {
                sorted_names_add(&backlog->order, patch.key);
            }
        }
        if (patch.erases) {
            document->replaces_image = true;
            document->cells.size = 0;
        }
        add_cells(&document->cells, patch.cells);
        if (document->cells.size > BULKY_BYTES && !map_get(&backlog->bulky, patch.key)) {
            map_put(&backlog->bulky, patch.key, document);
        }
    }
    backlog->bytes += patches.size;
    // Players who came together would fall due together, and stall commits. So they are written at
    // an even pace, which gets through all a little before that.
    backlog->owed += 1.25 * (double)map_count(&backlog->documents) * (double)patches.size /
                     (double)journal_bytes_max(backlog);
    return count;
}

Slice backlog_due(const Backlog *backlog) {
    // Such as a full page of the ledger, which is cheaper to write than to keep.
    if (map_count(&backlog->bulky) > BULKY_KEPT_MAX) {
        return map_key(backlog->bulky.entries);
    }
    const Unfolded *oldest = map_value(backlog->documents.entries);
    bool is_due = oldest && (oldest->first_commit <= backlog->due_up_to || backlog->owed >= 1 ||
                             backlog->bytes - oldest->bytes_before > journal_bytes_max(backlog));
    return is_due ? map_key(backlog->documents.entries) : (Slice){0};
}

static void destroy(void *document) {
    buffer_free(&((Unfolded *)document)->cells);
    free(document);
}

void backlog_forget(Backlog *backlog, Slice key) {
    // The key may be that of either map's entry.
    Buffer own = {0};
    buffer_append(&own, key);
    sorted_names_remove(&backlog->order, buffer_slice(&own));
    map_remove(&backlog->bulky, buffer_slice(&own));
    destroy(map_remove(&backlog->documents, buffer_slice(&own)));
    buffer_free(&own);
    backlog->owed = MAX_OF(backlog->owed - 1, 0);
}

void backlog_free(Backlog *backlog) {
    sorted_names_clear(&backlog->order);
    map_clear(&backlog->bulky, NULL);
    map_clear(&backlog->documents, destroy);
}

void backlog_put_changes(const Backlog *backlog, Slice key, Patches *patches) {
    const Unfolded *changes = map_get(&backlog->documents, key);
    if (changes) {
        patches_add(patches, &(Patch){key, changes->replaces_image, buffer_slice(&changes->cells)});
    }
}

bool backlog_replaces(const Backlog *backlog, Slice key) {
    const Unfolded *document = map_get(&backlog->documents, key);
    return document && document->replaces_image;
}

void backlog_overlay(const Backlog *backlog, Slice key, Slice image, Buffer *out) {
    const Unfolded *document = map_get(&backlog->documents, key);
    if (document == NULL) {
        buffer_append(out, image);
        return;
    }
    Buffer all = {0};
    buffer_append(&all, document->replaces_image ? (Slice){0} : image);
    buffer_append(&all, buffer_slice(&document->cells));
    cells_normalize(out, buffer_slice(&all));
    buffer_free(&all);
}
