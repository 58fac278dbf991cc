// The statement that shows the plan of an undo, and carries it out.
#include "statements/history.h"
#include "text/drawing_moves.h"
#include "text/table.h"

#include <inttypes.h>
#include <string.h>

enum { RECORDS_MAX = 1000 };

// Units that someone no longer has. The texts are the call's.
typedef struct {
    CofferOwner holder;
    const char *item;
    const char *units; // in words
} Missing;

typedef struct {
    Call *call;
    bool is_restoring;
    LIST(CofferRecordId) records;
    size_t undone; // of those chosen, which are left out
    Buffer moves;
    LIST(Missing) missing;
} Undoing;

static void choose(void *context, const CofferEvent *answer, size_t record) {
    Undoing *undoing = context;
    const CofferRecord *head = coffer_record(answer, record);
    undoing->undone += head->undone_by != 0;
    if (head->undone_by == 0) {
        LIST_ADD(undoing->records, head->id);
    }
}

static void note_missing(Undoing *undoing, const CofferMove *move) {
    Call *call = undoing->call;
    Buffer units = {0};
    draw_move_units(&units, move);
    draw_move_traits(&units, move->was);
    CofferOwner holder = {move->from.kind, call_text(call, slice_of(move->from.name))};
    LIST_ADD(undoing->missing, (Missing){holder, call_text(call, slice_of(move->item)),
                                         call_text(call, buffer_slice(&units))});
    buffer_free(&units);
}

static void take_moves(void *context, const CofferEvent *answer, size_t record) {
    Undoing *undoing = context;
    const CofferMove *move = NULL;
    undoing->moves.size = 0;
    for (size_t i = 0; (move = coffer_record_move(answer, record, i)); i++) {
        buffer_printf(&undoing->moves, "  ");
        draw_move(&undoing->moves, move);
        buffer_printf(&undoing->moves, "\n");
        if (answer->reason == COFFER_NOT_ENOUGH) {
            note_missing(undoing, move);
        }
    }
}

static void take_plan(void *undoing, const CofferEvent *answer) {
    take_moves(undoing, answer, 0);
}

// The plan has a sword as the chosen records left it. The undo's own record has it as it was found.
static bool take_record(Undoing *undoing, int64_t number) {
    Actor *actor = undoing->call->actor;
    Awaited answer = actor->awaited;
    Choice own = {
        {undoing->records.at[undoing->records.count - 1].unix_ms, .by = actor_login_name(actor)}};
    LIST_ADD(own.numbers, number);
    bool is_answered = history_search(undoing->call, &own, take_moves, undoing);
    free(own.numbers.at);
    actor->awaited = answer;
    return is_answered;
}

typedef struct {
    const Undoing *undoing;
    const Missing *missing;
    Buffer rows;
} Trail;

static void follow_trail(void *context, const CofferEvent *answer, size_t record) {
    Trail *trail = context;
    CofferRecordId id = coffer_record(answer, record)->id;
    CofferRecordId first = trail->undoing->records.at[0];
    bool is_later = id.unix_ms > first.unix_ms || id.number > first.number;
    const CofferMove *move = NULL;
    for (size_t i = 0; is_later && (move = coffer_record_move(answer, record, i)); i++) {
        if (is_same_party(move->from, trail->missing->holder) &&
            strcmp(move->item, trail->missing->item) == 0) {
            history_add_rows(&trail->rows, answer, record);
            return;
        }
    }
}

static void tell_where_it_went(const Undoing *undoing, const Missing *missing) {
    Buffer *out = &undoing->call->stage->output;
    Trail trail = {undoing, missing};
    Choice later = {
        {undoing->records.at[0].unix_ms, .owner = missing->holder, .item = missing->item}};
    history_search(undoing->call, &later, follow_trail, &trail);
    buffer_printf(out, "%s%s no longer has %s. Their later transfers of it:\n",
                  missing->holder.kind == COFFER_OWNER_CHEST ? "@" : "", missing->holder.name,
                  missing->units);
    table_print(out, buffer_slice(&trail.rows));
    buffer_free(&trail.rows);
}

static void tell_plan(Undoing *undoing, const Awaited *answer, bool is_applied) {
    Buffer *out = &undoing->call->stage->output;
    size_t count = undoing->records.count;
    const char *noun = count == 1 ? "transaction" : "transactions";
    if (undoing->moves.size == 0) {
        buffer_printf(out, "the net effect of %zu %s is nothing\n", count, noun);
    } else if (is_applied) {
        buffer_printf(out, "undid %zu %s, as number %" PRId64 ":\n%s", count, noun, answer->value,
                      buffer_text(&undoing->moves));
    } else {
        buffer_printf(out, "undoing %zu %s would move:\n%sto do it, add: apply %zu\n", count, noun,
                      buffer_text(&undoing->moves), count);
    }
}

static bool ask(Undoing *undoing, bool is_applied, CofferReason *reason) {
    // What has been said about the next request, such as its key, is for the undo and not its plan.
    Actor *actor = undoing->call->actor;
    Actor *asker = is_applied ? actor : call_asker(undoing->call, actor);
    if (asker == NULL) {
        return false;
    }
    bool is_done = is_applied && !actor->is_dry_run;
    if (is_applied) {
        actor_stop_composing(actor);
    } else {
        coffer_dry_run(asker->client);
    }
    CofferRequest request =
        undoing->is_restoring
            ? coffer_restore(asker->client, undoing->records.at, undoing->records.count)
            : coffer_undo(asker->client, undoing->records.at, undoing->records.count);
    asker->awaited = (Awaited){request, take_plan, undoing};
    if (!stage_wait_for_answer(asker)) {
        return false;
    }
    *reason = asker->awaited.reason;
    if (*reason == COFFER_OK && is_done && asker->awaited.value &&
        !take_record(undoing, asker->awaited.value)) {
        return false;
    }
    if (*reason == COFFER_OK) {
        tell_plan(undoing, &asker->awaited, is_done);
    }
    LIST_EACH (i, undoing->missing) {
        tell_where_it_went(undoing, &undoing->missing.at[i]);
    }
    return true;
}

static bool undo(Undoing *undoing, const Choice *choice, CofferReason *reason) {
    Stage *stage = undoing->call->stage;
    size_t count = undoing->records.count;
    if (count == 0 || count + undoing->undone < choice->numbers.count) {
        *reason = count == 0 && undoing->undone ? COFFER_ALREADY_UNDONE : COFFER_NO_SUCH_RECORD;
        return true;
    }
    if (count > RECORDS_MAX) {
        return stage_fail(stage, "that chooses %zu transactions, and one undo takes at most %d",
                          count, RECORDS_MAX);
    }
    if (choice->applies >= 0 && (size_t)choice->applies != count) {
        return stage_fail(stage,
                          "that chooses %zu transactions, not %" PRId64 "; look at the plan again",
                          count, choice->applies);
    }
    return ask(undoing, choice->applies >= 0, reason);
}

bool act_undo(Call *call) {
    if (call->actor->is_batching) {
        return stage_fail(call->stage, "an undo cannot be a step of a batch");
    }
    if (!compose_check_unspoiled(call)) {
        return false;
    }
    Choice choice;
    if (!call_choice(call, &choice)) {
        free(choice.numbers.at);
        return false;
    }
    Undoing undoing = {call, choice.is_restoring};
    CofferReason reason = COFFER_OK;
    bool is_answered =
        history_search(call, &choice, choose, &undoing) && undo(&undoing, &choice, &reason);
    free(choice.numbers.at);
    free(undoing.records.at);
    free(undoing.missing.at);
    buffer_free(&undoing.moves);
    if (!is_answered) {
        return call->actor->awaited.reason &&
               is_refusal_expected(call->statement, call->actor->awaited.reason);
    }
    if (reason == COFFER_OK) {
        return (!captures_have(&call->statement->outcome, "refused") ||
                stage_compare(call->stage, "refused", "success"));
    }
    if (is_refusal_expected(call->statement, reason)) {
        return true;
    }
    fail_refused(call->stage, reason);
    if (reason == COFFER_CANNOT_UNDO && !undoing.is_restoring) {
        stage_fail(call->stage, "to make again what was destroyed, add: restoring");
    }
    return false;
}
