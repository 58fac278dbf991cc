// Reverses the net effect of some of the ledger's records: all of it, or nothing. Only a restore
// makes units. A refusal for those that are missing lists them.
#include "erasure/pending.h"
#include "history/reclaim.h"
#include "history/requests.h"
#include "history/reversal.h"
#include "transaction/pages.h"

typedef LIST(SavedRecord) Records;

static Packed chosen_ids(const Section *operation) {
    return operation->type == SECTION_UNDO ? operation->undo.records : operation->restore.records;
}

static Reason load_pages(Request *request) {
    Packed ids = chosen_ids(&request->operation);
    LoadSet loads = {0};
    for (RecordId id; wire_unpack(&ids, FIELD_RECORDS, &id);) {
        page_load(request->engine, &loads, id);
    }
    return load_set_await(request->engine, &loads, request_waiter(request));
}

static Reason find_record(Request *request, RecordId id, Records *records) {
    LIST_EACH (i, *records) {
        if (records->at[i].head.number == id.number) {
            return REASON_ALREADY_UNDONE;
        }
    }
    SavedRecord record;
    Reason reason = page_find(request->engine, request_waiter(request), id, &record);
    if (!reason) {
        reason = pending_await_record(request->engine, request_waiter(request), id.number);
    }
    if (reason) {
        return reason;
    }
    LIST_ADD(*records, record);
    return record.head.undone_by ? REASON_ALREADY_UNDONE : REASON_OK;
}

static int compare_newest_first(const void *left, const void *right) {
    int64_t a = ((const SavedRecord *)left)->head.number;
    int64_t b = ((const SavedRecord *)right)->head.number;
    return (a < b) - (a > b);
}

static Reason find_records(Request *request, Records *records) {
    Packed ids = chosen_ids(&request->operation);
    Reason reason = load_pages(request);
    for (RecordId id; !reason && wire_unpack(&ids, FIELD_RECORDS, &id);) {
        reason = find_record(request, id, records);
    }
    if (!reason && records->count) {
        qsort(records->at, records->count, sizeof *records->at, compare_newest_first);
    }
    return reason;
}

// `lacks_details` is set if the first release recorded that something was destroyed.
static Reason read_moves(Request *request, const Records *records, Moves *done,
                         bool *lacks_details) {
    size_t bytes = 0;
    LIST_EACH (i, *records) {
        bytes += records->at[i].moves.size;
        if (bytes > RECORD_SIZE_MAX) {
            return request_limit(request, "bytes of the records in an undo", RECORD_SIZE_MAX);
        }
        Reader moves = reader_of(records->at[i].moves);
        for (WireMoved moved; record_next_move(&moves, &moved);) {
            if (done->count == RECORD_MOVES_MAX) {
                return request_limit(request, "moves in an undo", RECORD_MOVES_MAX);
            }
            moved = pending_rename_move(request->engine, moved, records->at[i].head.number);
            LIST_ADD(*done, move_read(request->engine->catalog, &moved));
            *lacks_details |= !records->at[i].head.is_detailed && moved.to.name.size == 0;
        }
        if (moves.failed) {
            return REASON_LOAD_FAILED;
        }
    }
    return REASON_OK;
}

static Reason check_making(Request *request, const Moves *plan, bool lacks_details) {
    LIST_EACH (i, *plan) {
        if (plan->at[i].from.name.size) {
            continue;
        }
        if (request->operation.type != SECTION_RESTORE) {
            return REASON_CANNOT_UNDO;
        }
        if (lacks_details) {
            return request_refuse(request, REASON_CANNOT_UNDO,
                                  "it was recorded before the ledger kept tags");
        }
    }
    return REASON_OK;
}

static void give_ages(const Moves *done, Moves *plan, int64_t now_ms) {
    WorstAges worst = {0};
    LIST_EACH (i, *done) {
        worst_ages_note(&worst, done->at[i].after.item, done->at[i].age, now_ms);
    }
    LIST_EACH (i, *plan) {
        if (plan->at[i].from.name.size == 0) {
            plan->at[i].age = worst_age_of(&worst, plan->at[i].after.item);
        }
    }
    worst_ages_clear(&worst);
}

static Reason make_plan(Request *request, Moves *plan) {
    Records records = {0};
    Moves done = {0};
    bool lacks_details = false;
    Reason reason = find_records(request, &records);
    if (!reason) {
        reason = read_moves(request, &records, &done, &lacks_details);
    }
    if (!reason) {
        reversal_plan(&done, plan);
        give_ages(&done, plan, request->txn->now_ms);
        reason = check_making(request, plan, lacks_details);
    }
    moves_clear(&done);
    free(done.at);
    free(records.at);
    return reason;
}

// What is left of each move. Nothing can be missing of those that make units.
static void attach_dues(Request *request, const Dues *dues, bool are_missing) {
    request->attached.size = 0;
    WIRE_PUT(&request->attached, RECORD, record,
             .cause = slice_of(section_name(request->operation.type)), .is_detailed = true);
    LIST_EACH (i, dues->all) {
        Move move = *dues->all.at[i].move;
        move.before.count = move.after.count = dues->all.at[i].left;
        if (move.after.count && (move.from.name.size || !are_missing)) {
            move_put(&request->attached, &move);
        }
    }
}

// A kick is not undone by being chosen. All are looked up first, since a page that has been saved
// to must be put in order again for each look.
static void mark_undone(Request *request, const Effect *effect) {
    LIST(RecordId) undone = {0};
    Packed ids = chosen_ids(&effect->operation);
    for (RecordId id; wire_unpack(&ids, FIELD_RECORDS, &id);) {
        SavedRecord record;
        Reason reason = page_find(request->engine, NULL, id, &record);
        REQUIRE(reason == REASON_OK);
        if (!record_is_only_a_why(&record)) {
            LIST_ADD(undone, id);
        }
    }
    LIST_EACH (i, undone) {
        page_save_undone(request->engine, undone.at[i], effect->number);
    }
    free(undone.at);
}

static Reason carry_out(Request *request, const Moves *plan) {
    Dues dues;
    dues_init(&dues, plan);
    attach_dues(request, &dues, false);
    Reason reason = reclaim_dues(request, &dues);
    if (reason == REASON_NOT_ENOUGH) {
        attach_dues(request, &dues, true);
    }
    dues_free(&dues);
    request->answer.value = plan->count ? request->engine->world->counters.records + 1 : 0;
    if (reason || plan->count == 0) {
        return reason;
    }
    transaction_require_record(request->engine);
    return request_later(request, (Effect){mark_undone, .number = request->answer.value});
}

Reason handle_undo(Request *request) {
    if (request->guard_count) {
        return REASON_MALFORMED; // it names nobody, though its plan will
    }
    Moves plan = {0};
    Reason reason = make_plan(request, &plan);
    if (!reason) {
        reason = carry_out(request, &plan);
    }
    moves_clear(&plan);
    free(plan.at);
    return reason;
}
