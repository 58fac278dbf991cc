#include "backlog.h"

#include "alloc.h"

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

size_t backlog_add(Backlog *backlog, int64_t commit, Slice patches) {
    size_t count = 0;
    Patch patch;
    for (Reader reader = reader_of(patches); patch_next(&reader, &patch); count++) {
        Unfolded *document = map_get(&backlog->documents, patch.key);
        if (document == NULL) {
            document = NEW(Unfolded);
            *document = (Unfolded){.first_commit = commit, .bytes_before = backlog->bytes};
            map_put(&backlog->documents, patch.key, document);
        }
        if (patch.erases) {
            document->replaces_image = true;
            document->cells.size = 0;
        }
        add_cells(&document->cells, patch.cells);
    }
    backlog->bytes += patches.size;
    return count;
}

uint64_t backlog_bytes(const Backlog *backlog) {
    const Unfolded *oldest = map_value(backlog->documents.entries);
    return oldest ? backlog->bytes - oldest->bytes_before : 0;
}

static void destroy(void *document) {
    buffer_free(&((Unfolded *)document)->cells);
    free(document);
}

void backlog_forget(Backlog *backlog, Slice key) {
    destroy(map_remove(&backlog->documents, key));
}

void backlog_free(Backlog *backlog) {
    map_clear(&backlog->documents, destroy);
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
    cells_settle(out, buffer_slice(&all));
    buffer_free(&all);
}
