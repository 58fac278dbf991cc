#include "slots/tally.h"

static TallyLine *line_for(const Tally *tally, const Item *item) {
    uint32_t at = (uint32_t)((item->id * UINT64_C(0x9e3779b97f4a7c15)) >> 40);
    for (;; at++) {
        TallyLine *line = &tally->lines[at & (tally->room - 1)];
        if (line->item == item || line->item == NULL) {
            return line;
        }
    }
}

// Also drops the lines that have fallen to zero, so the table follows what is held now.
static void rebuild(Tally *tally) {
    Tally old = *tally;
    uint32_t held = 0;
    for (uint32_t i = 0; i < old.room; i++) {
        held += old.lines[i].total != 0;
    }
    *tally = (Tally){.room = 4, .used = held};
    while (tally->room < 2 * (held + 1)) {
        tally->room *= 2;
    }
    tally->lines = alloc_zeroed(tally->room, sizeof *tally->lines);
    for (uint32_t i = 0; i < old.room; i++) {
        if (old.lines[i].total != 0) {
            *line_for(tally, old.lines[i].item) = old.lines[i];
        }
    }
    free(old.lines);
}

int64_t tally_get(const Tally *tally, const Item *item) {
    return tally->room ? line_for(tally, item)->total : 0;
}

void tally_add(Tally *tally, const Item *item, int64_t change) {
    if (item == NULL) {
        return;
    }
    if (tally->used >= tally->room / 4 * 3) {
        rebuild(tally);
    }
    TallyLine *line = line_for(tally, item);
    tally->used += line->item == NULL;
    line->item = item;
    line->total += change;
}

void tally_free(Tally *tally) {
    free(tally->lines);
    *tally = (Tally){0};
}

void tally_clear(Tally *tally) {
    enum { KEPT_LINES_MAX = 16 };
    if (tally->room > KEPT_LINES_MAX) {
        tally_free(tally);
    } else if (tally->used) {
        memset(tally->lines, 0, tally->room * sizeof *tally->lines);
        tally->used = 0;
    }
}
