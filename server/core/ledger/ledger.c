#include "ledger.h"

#include "pages.h"
#include "state.h"

#include <string.h>

#define BIRTH "birth"
#define REPAIR_CAUSE "repair"

bool cause_changes_supply(Slice cause) {
    static const char *const CAUSES[] = {
        BIRTH,   "expiry",   "add",      "remove", "set_slot",      "spend",
        "retag", "clear",    "import",   "erase",  "destroy_chest", "make_pile",
        "craft", "craft_in", "combine",  "use",    "press",         "discard",
        "buy",   "sell",     "mail_new", "batch",  "undo",          REPAIR_CAUSE};
    for (size_t i = 0; i < COUNT_OF(CAUSES); i++) {
        if (slice_is(cause, CAUSES[i])) {
            return true;
        }
    }
    return false;
}

static void count_flow(Core *core, const char *cause, const WireMoved *move) {
    WorldList list = move->to.name.size ? WORLD_MADE : WORLD_DESTROYED;
    char name[2 * NAME_BYTES_MAX];
    snprintf(name, sizeof name, "%s/%.*s", cause, SLICE_ARGS(move->item));
    int64_t before = world_get(core, list, slice_of(name));
    world_set(core, list, slice_of(name),
              (int64_t)(((uint64_t)MAX_OF(before, 0) + (uint64_t)move->count) & INT64_MAX));
}

void flows_correct(World *world, Slice item, int64_t surplus) {
    char name[2 * NAME_BYTES_MAX];
    snprintf(name, sizeof name, REPAIR_CAUSE "/%.*s", SLICE_ARGS(item));
    uint64_t *total =
        map_counter(&world->lists[surplus > 0 ? WORLD_MADE : WORLD_DESTROYED], slice_of(name));
    *total = (*total + (surplus > 0 ? (uint64_t)surplus : -(uint64_t)surplus)) & INT64_MAX;
}

void flows_visit_saved(Slice cells, void (*visit)(void *context, Flow flow), void *context) {
    for (WorldList list = WORLD_MADE; list <= WORLD_DESTROYED; list++) {
        Slice name;
        int64_t units = 0;
        for (Reader reader = reader_of(cells); world_next_saved(&reader, list, &name, &units);) {
            const uint8_t *slash = name.size ? memchr(name.data, '/', name.size) : NULL;
            Flow flow = {.cause = {name.data, slash ? (size_t)(slash - name.data) : 0}};
            flow.item = slice_from(name, slash ? flow.cause.size + 1 : 0);
            *(list == WORLD_MADE ? &flow.made : &flow.destroyed) = units;
            if (is_name(flow.cause) && is_name(flow.item)) {
                visit(context, flow);
            }
        }
    }
}

static void record(Core *core, Deed deed, Lines *lines) {
    Moves *moves = &core->ledger.moves;
    moves->count = 0;
    lines_pair(lines, moves);
    if (moves->count == 0) {
        return;
    }
    RecordId id = {++core->world.counters.records, core->now.unix_ms};
    WIRE_PUT(&core->cell, RECORD, record, id.number, id.unix_ms, slice_of(deed.by), deed.by_game,
             slice_of(deed.cause), deed.key, .world = slice_of(core->settings.world));
    moves_put(&core->cell, moves);
    core->world.counters.record_bytes += (int64_t)core->cell.size;
    page_save_record(core, id);
    spans_note_record(core, id);
    LIST_EACH (i, *moves) {
        if (moves->at[i].from.name.size == 0 || moves->at[i].to.name.size == 0) {
            count_flow(core, deed.cause, &moves->at[i]);
        }
    }
}

void ledger_record(Core *core, Deed deed) {
    Ledger *ledger = &core->ledger;
    LIST_EACH (i, ledger->births) {
        Line gift = ledger->births.at[i];
        gift.change = -gift.change;
        LIST_ADD(ledger->lines, gift);
    }
    record(core, (Deed){BIRTH}, &ledger->births);
    record(core, deed, &ledger->lines);
}

void ledger_free(Ledger *ledger) {
    free(ledger->lines.at);
    free(ledger->births.at);
    free(ledger->moves.at);
}
