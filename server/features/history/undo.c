// Reverses the net effect of some of the ledger's records: all of it, or nothing. It never makes
// units, and a refusal for those that are missing lists them.
#include "history/reclaim.h"
#include "history/requests.h"
#include "transaction/pages.h"

static Reason add_inverse(Request *request, RecordId id, Lines *lines, size_t *move_count) {
    SavedRecord record;
    Reason reason = page_find(request->engine, request_waiter(request), id, &record);
    if (reason) {
        return reason;
    }
    if (record.head.undone_by) {
        return REASON_ALREADY_UNDONE;
    }
    Reader moves = reader_of(record.moves);
    for (WireMoved move; record_next_move(&moves, &move) && ++*move_count <= RECORD_MOVES_MAX;) {
        lines_add_move(lines, &move, -1);
    }
    return moves.failed ? REASON_LOAD_FAILED : REASON_OK;
}

static Reason load_pages(Request *request) {
    Packed records = request->operation.undo.records;
    LoadSet loads = {0};
    for (RecordId id; wire_unpack(&records, FIELD_RECORDS, &id);) {
        page_load(request->engine, &loads, id);
    }
    return load_set_await(request->engine, &loads, request_waiter(request));
}

static Reason make_plan(Request *request, Moves *plan) {
    Packed records = request->operation.undo.records;
    Lines lines = {0};
    Map named = {0};
    size_t move_count = 0;
    Reason reason = load_pages(request);
    for (RecordId id; !reason && wire_unpack(&records, FIELD_RECORDS, &id);) {
        if (map_get(&named, MAP_KEY(id.number))) {
            reason = REASON_ALREADY_UNDONE;
        } else {
            map_put(&named, MAP_KEY(id.number), &named);
            reason = add_inverse(request, id, &lines, &move_count);
        }
    }
    if (!reason && move_count > RECORD_MOVES_MAX) {
        reason = request_limit(request, "moves in an undo", RECORD_MOVES_MAX);
    }
    lines_pair(&lines, plan);
    LIST_EACH (i, *plan) {
        if (!reason && plan->at[i].from.name.size == 0) {
            reason = REASON_CANNOT_UNDO;
        }
    }
    map_clear(&named, NULL);
    free(lines.at);
    return reason;
}

static void attach_moves(Request *request, const Moves *moves) {
    request->attached.size = 0;
    WIRE_PUT(&request->attached, RECORD, record, .cause = slice_of("undo"));
    LIST_EACH (i, *moves) {
        if (moves->at[i].count) {
            wire_put(&request->attached, &(Section){.type = SECTION_MOVED, .moved = moves->at[i]});
        }
    }
}

static void mark_undone(Request *request, const Effect *effect) {
    Packed records = effect->operation.undo.records;
    for (RecordId id; wire_unpack(&records, FIELD_RECORDS, &id);) {
        page_save_undone(request->engine, id, effect->number);
    }
}

Reason handle_undo(Request *request) {
    if (request->guard_count) {
        return REASON_MALFORMED; // it names nobody, though its plan will
    }
    Moves plan = {0};
    Reason reason = make_plan(request, &plan);
    if (!reason) {
        attach_moves(request, &plan);
        reason = reclaim_moves(request, &plan);
    }
    if (reason == REASON_NOT_ENOUGH) {
        attach_moves(request, &plan);
    }
    request->answer.value = plan.count ? request->engine->world->counters.records + 1 : 0;
    if (!reason && plan.count) {
        request_later(request, (Effect){mark_undone, .number = request->answer.value});
    }
    free(plan.at);
    return reason;
}
