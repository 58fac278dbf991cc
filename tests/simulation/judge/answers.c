// Judges an answer, by the order of checks in proto/README.md and then by the model.
#include "proto/codec.h"
#include "records.h"

static bool is_query(const Decoded *request) {
    return is_query_type(request->envelope.ask.operation.type);
}

static bool scans(const Decoded *request) {
    int type = request->envelope.ask.operation.type;
    return type == SECTION_SUPPLY || type == SECTION_RECOUNT || type == SECTION_TRACE ||
           type == SECTION_CHESTS || type == SECTION_HISTORY || type == SECTION_FLOWS ||
           type == SECTION_PLAYERS;
}

static int64_t value_expected(Judge *judge, Outcome outcome, int64_t answered) {
    if (outcome.identity == IDENTITY_UNRESERVED) {
        return MAX_OF(answered, 1);
    }
    return outcome.identity ? serial_expected(judge, outcome.identity, answered) : outcome.value;
}

static bool mentions(Slice text, const char *name) {
    for (; text.size; text = slice_from(text, 1)) {
        Slice rest = text;
        if (slice_strip(&rest, name)) {
            return true;
        }
    }
    return false;
}

static bool names_culprit(const Update *update, const char *name) {
    return update->answer.reason == REASON_SIMILAR_NAME ? slice_is(update->detail, name)
                                                        : mentions(update->detail, name);
}

static void compare_remarks(const Judge *judge, const char *promise, const Update *update,
                            const Verdict *verdict) {
    int64_t sequence = update->answer.sequence;
    CHECK(promise,
          erasures_allow_name(judge, erasures_since(judge, verdict->erasures, verdict->born),
                              update->born, verdict->born),
          "request %" PRId64 " says that it made `%.*s`, not `%s`", sequence,
          SLICE_ARGS(update->born), verdict->born ? verdict->born : "");
    bool needs_detail =
        verdict->reason == REASON_OUT_OF_RANGE || verdict->reason == REASON_LIMIT_REACHED;
    CHECK("detail", !needs_detail || update->detail.size, "request %" PRId64 " gets a bare %s",
          sequence, reason_name((int)verdict->reason));
    if (verdict->at_fault) {
        CHECK("detail",
              erasures_allow(judge, erasures_since(judge, verdict->erasures, verdict->at_fault),
                             names_culprit(update, verdict->at_fault),
                             names_culprit(update, ERASED_NAME)),
              "request %" PRId64 " gets `%.*s`, which must name %s", sequence,
              SLICE_ARGS(update->detail), verdict->at_fault);
    }
}

static void compare(Judge *judge, const char *promise, const Decoded *request, const Update *update,
                    const Verdict *verdict) {
    const WireAnswer *answer = &update->answer;
    const char *name = section_name(request->envelope.ask.operation.type);
    int64_t value = answer->reason ? verdict->outcome.value
                                   : value_expected(judge, verdict->outcome, answer->value);
    CHECK(promise,
          answer->reason == verdict->reason && answer->value == value &&
              answer->leftover == verdict->outcome.leftover && answer->slot == verdict->slot &&
              slice_equal(answer->container, slice_of(verdict->container)),
          "request %" PRId64 " (%s)\n  server: %s, value %" PRId64 ", leftover %" PRId64
          ", %.*s:%" PRId64 "\n  model:  %s, value %" PRId64 ", leftover %" PRId64 ", %s:%" PRId64,
          answer->sequence, name ? name : "unknown", reason_name((int)answer->reason),
          answer->value, answer->leftover, SLICE_ARGS(answer->container), answer->slot,
          reason_name((int)verdict->reason), value, verdict->outcome.leftover,
          verdict->container ? verdict->container : "", verdict->slot);
    CHECK("once", update->is_repeated == verdict->is_repeated, "request %" PRId64 " is %s",
          answer->sequence,
          verdict->is_repeated ? "not marked as repeated"
                               : "marked as repeated, under a key that is new");
    CHECK(promise, update->step_count == verdict->step_count,
          "request %" PRId64 " is answered with %d steps", answer->sequence, update->step_count);
    for (int i = 0; i < verdict->step_count; i++) {
        WireStep step = update->steps[i];
        value = value_expected(judge, verdict->steps[i], step.value);
        CHECK(promise, step.value == value && step.leftover == verdict->steps[i].leftover,
              "step %d of request %" PRId64 " must have value %" PRId64 ", leftover %" PRId64,
              i + 1, answer->sequence, value, verdict->steps[i].leftover);
    }
    CHECK(promise, rolls_are_listed(&judge->model, verdict->rolled, update->rolled),
          "request %" PRId64 " is answered with other loot than dropped", answer->sequence);
    compare_remarks(judge, promise, update, verdict);
}

static const FirstAnswer *find_first_answer(const SessionRecord *session, int64_t sequence) {
    for (size_t i = session->answers.count; i-- > 0;) {
        if (session->answers.at[i].sequence == sequence) {
            return &session->answers.at[i];
        }
    }
    return NULL;
}

static bool may_forget(const SessionRecord *session, const FirstAnswer *first) {
    return first->sequence <= session->floor ||
           session->answers.at + session->answers.count - first > ANSWER_WINDOW;
}

// A query runs under any sequence for which the server has no answer.
static bool is_to_run(const SessionRecord *session, const Decoded *request,
                      const WireAnswer *answer) {
    if (answer->sequence > session->highest || !is_query(request)) {
        return answer->sequence > session->highest;
    }
    const FirstAnswer *first = find_first_answer(session, answer->sequence);
    return !first || (may_forget(session, first) && answer->reason != REASON_ID_REUSED);
}

// For a sequence that is not new. Returns whether the request is refused here and now.
static bool check_repeat(Judge *judge, const SessionRecord *session, const Decoded *request,
                         const Update *update) {
    const WireAnswer *answer = &update->answer;
    const FirstAnswer *first = find_first_answer(session, answer->sequence);
    bool is_too_old = !first || (may_forget(session, first) && answer->reason == REASON_ID_TOO_OLD);
    if (!is_too_old && first->content == request->content) {
        compare(judge, "once", request, update, &first->verdict);
        judge->coverage->seen[SEEN_REPLAYED]++;
        return false;
    }
    Reason reason = is_too_old ? REASON_ID_TOO_OLD : REASON_ID_REUSED;
    compare(judge, "once", request, update, &(Verdict){reason});
    judge->coverage->reasons[reason]++;
    return true;
}

static Reason check_envelope(const Caller *caller, const Decoded *request) {
    return request->fault ? request->fault : model_admit(&caller->asker, &request->envelope);
}

// Finds the edition by which the request is to be read.
static Reason check_catalog(Judge *judge, Decoded *request, const WireAnswer *answer) {
    request->envelope.edition = is_query(request)
                                    ? judge->model.edition
                                    : catalogs_recall(judge, request->header.catalog, answer);
    return request->envelope.edition ? REASON_OK : REASON_STALE_CATALOG;
}

// Any step of a batch may have been the one that needed the load.
static Verdict failed_load(const Envelope *envelope, const WireAnswer *answer) {
    return (Verdict){REASON_LOAD_FAILED, {MIN_OF(answer->value, envelope->step_count)}};
}

static Verdict run(Judge *judge, Caller *caller, Decoded *request, const Update *update) {
    Envelope *envelope = &request->envelope;
    const Section *operation = &envelope->ask.operation;
    views_note_lapses(judge, caller);
    watchers_check_caught_up(judge, caller);
    happenings_check_caught_up(judge, caller);
    presence_check_caught_up(judge, caller);
    envelope->ask.answered = update->answer.value;
    envelope->ask.answered_reason = (Reason)update->answer.reason;
    logins_note_joined(judge);
    if (operation->type == SECTION_IMPORT) {
        envelope->ask.manifest = map_get(&judge->manifests, MAP_KEY(operation->import.hash));
    }
    bool shows_anew = effects_show_anew(judge, operation);
    envelope->haul = rolls_next_haul(judge);
    Verdict verdict = model_run(&judge->model, &caller->asker, envelope);
    catching_up_check_met(judge);
    if (!verdict.reason && is_query(request)) {
        query_check(judge, caller, envelope, update, &verdict);
    }
    compare(judge, "answer", request, update, &verdict);
    tally_rarities(judge, envelope, &verdict);
    caller->has_met_surprise |= judge->model.rarities.is_held_up_by_loot ||
                                (judge->model.roll.table && envelope->haul->count);
    caller->has_met_surprise |= judge->model.rarities.holds_limited_units;
    if (is_undo_type(operation->type) && !verdict.is_repeated &&
        (!verdict.reason || verdict.reason == REASON_NOT_ENOUGH)) {
        ledger_check_plan(judge, update);
    }
    if (!verdict.reason && !envelope->is_dry_run && !verdict.is_repeated) {
        if (judge->model.roll.table) {
            rolls_check(judge, caller, request->header.sequence);
        }
        effects_note(judge, caller, envelope, &verdict, shows_anew);
    }
    return verdict;
}

static bool check_new(Judge *judge, Caller *caller, Decoded *request, const Update *update) {
    SessionRecord *session = caller->session;
    int64_t sequence = request->header.sequence;
    CHECK("durability", is_query(request) || sequence <= session->synced,
          "the answer to request %" PRId64 " leaves before it is synced", sequence);
    Verdict verdict = {check_envelope(caller, request), {request->faulty_step}};
    bool may_fail = judge->moment.fails_read || (scans(request) && caller->first->may_have_failed);
    if (!verdict.reason && update->answer.reason == REASON_LOAD_FAILED && may_fail) {
        verdict = failed_load(&request->envelope, &update->answer);
    }
    if (!verdict.reason) {
        verdict.reason = check_catalog(judge, request, &update->answer);
    }
    if (verdict.reason) {
        compare(judge, "answer", request, update, &verdict);
    } else {
        verdict = run(judge, caller, request, update);
    }
    if (!is_query(request)) {
        session->highest = sequence;
        session->floor = MAX_OF(session->floor, request->header.floor);
        LIST_ADD(session->answers, (FirstAnswer){sequence, request->content, verdict});
    }
    tally_request(judge, caller, &request->envelope, &verdict);
    return verdict.reason != REASON_OK;
}

static bool may_have_attachments(int type, const Update *update) {
    int done = update->answer.reason ? 0 : type;
    bool has_entries = done == SECTION_ONLINE || done == SECTION_CHESTS || done == SECTION_RIGHTS ||
                       done == SECTION_STOCKS || done == SECTION_PLAYERS ||
                       done == SECTION_MAILINGS || done == SECTION_GROUP_RIGHTS;
    bool has_others = done == SECTION_LETTERS || done == SECTION_HISTORY || done == SECTION_TRACE ||
                      done == SECTION_FLOWS || is_undo_type(type);
    return (done == SECTION_LETTERS || update->attached == (done == SECTION_INSPECT)) &&
           (has_entries || !update->entry_count) && (has_others || !update->listed->count);
}

bool answer_check(Judge *judge, Caller *caller, const Update *update, Expectation *expectation) {
    views_check_all_told(judge);
    Question *question = caller->first;
    CHECK("once", question, "an answer comes unasked");
    // The answer to a reload follows the announcement.
    CHECK("catalog", judge->is_reloading ? caller->had_joined : caller->has_joined,
          "request %" PRId64 " is answered before a join", update->answer.sequence);
    Decoded request = {0};
    decode_request(&request, (Slice){question->bytes, question->size});
    int type = request.envelope.ask.operation.type;
    CHECK("once", request.header.sequence == update->answer.sequence,
          "request %" PRId64 " is answered out of turn", update->answer.sequence);
    CHECK("rights", may_have_attachments(type, update), "an answer has the wrong attachments");

    expectation->may_be_unasked =
        type == SECTION_LISTEN || type == SECTION_FOLLOW || type == SECTION_REFRESH;
    bool is_new = is_to_run(caller->session, &request, &update->answer);
    judge->asker = caller;
    bool is_refusal = is_new ? check_new(judge, caller, &request, update)
                             : check_repeat(judge, caller->session, &request, update);
    judge->asker = NULL;
    logins_check_ousting(judge);
    judge->is_reloading &= type != SECTION_RELOAD;
    caller->first = question->next;
    caller->questions--;
    if (caller->first) {
        caller->first->turn = histories_bookmark(judge);
    }
    free(question);
    return is_refusal;
}
