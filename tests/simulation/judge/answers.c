// Judges an answer, by the order of checks in proto/README.md and then by the model.
#include "codec.h"
#include "records.h"

typedef struct {
    WireRequest header;
    uint64_t content;
    Reason fault; // of its decoding
    Ask ask;
} Decoded;

static void decode(Decoded *request, const Question *question) {
    Reader reader = reader_of((Slice){question->bytes, question->size});
    Section *section = &request->ask.operation;
    wire_get(&reader, section);
    request->header = section->request;
    request->content = (uint64_t)request->header.catalog;
    for (size_t i = 0; i < reader.rest.size; i++) {
        request->content = (request->content ^ reader.rest.data[i]) * UINT64_C(0x100000001b3);
    }
    while (!(request->fault = wire_get(&reader, section)) && section->type == SECTION_GUARD) {
        if (request->ask.guard_count == GUARDS_MAX) {
            request->fault = REASON_LIMIT_REACHED;
            return;
        }
        request->ask.guards[request->ask.guard_count++] = section->guard;
    }
}

static bool is_query(const Decoded *request) {
    int type = request->ask.operation.type;
    return type >= SECTION_SYNC && type < SECTION_TYPES;
}

static void compare(const char *promise, const Decoded *request, const WireAnswer *answer,
                    Verdict verdict) {
    const char *name = section_name(request->ask.operation.type);
    CHECK(promise,
          answer->reason == verdict.reason && answer->value == verdict.value &&
              answer->leftover == verdict.leftover && answer->slot == verdict.slot &&
              slice_equal(answer->container, slice_of(verdict.container)),
          "request %" PRId64 " (%s)\n  server: %s, value %" PRId64 ", leftover %" PRId64
          ", %.*s:%" PRId64 "\n  model:  %s, value %" PRId64 ", leftover %" PRId64 ", %s:%" PRId64,
          answer->sequence, name ? name : "unknown", reason_name((int)answer->reason),
          answer->value, answer->leftover, SLICE_ARGS(answer->container), answer->slot,
          reason_name((int)verdict.reason), verdict.value, verdict.leftover,
          verdict.container ? verdict.container : "", verdict.slot);
}

static const FirstAnswer *find_first_answer(const SessionRecord *session, int64_t sequence) {
    for (size_t i = session->answers.count; i-- > 0;) {
        if (session->answers.at[i].sequence == sequence) {
            return &session->answers.at[i];
        }
    }
    return NULL;
}

// For a sequence that is not new. Returns whether the request is refused here and now.
static bool check_repeat(Judge *judge, const SessionRecord *session, const Decoded *request,
                         const WireAnswer *answer) {
    const FirstAnswer *first = find_first_answer(session, answer->sequence);
    bool may_be_forgotten =
        first && (answer->sequence <= session->floor ||
                  session->answers.at + session->answers.count - first > ANSWER_WINDOW);
    bool is_too_old = !first || (may_be_forgotten && answer->reason == REASON_ID_TOO_OLD);
    if (!is_too_old && first->content == request->content) {
        compare("once", request, answer, first->verdict);
        judge->coverage->seen[SEEN_REPLAYED]++;
        return false;
    }
    Reason reason = is_too_old ? REASON_ID_TOO_OLD : REASON_ID_REUSED;
    compare("once", request, answer, (Verdict){.reason = reason});
    judge->coverage->reasons[reason]++;
    return true;
}

static Reason check_envelope(const Judge *judge, const Caller *caller, const Decoded *request) {
    Reason reason = request->fault;
    reason = reason ? reason : model_admit(&caller->asker, request->ask.operation.type);
    bool is_current = is_query(request) || request->header.catalog == judge->model.edition->hash;
    bool has_joined = judge->is_reloading ? caller->had_joined : caller->has_joined;
    if (!reason && !(has_joined && is_current)) {
        return REASON_STALE_CATALOG;
    }
    return reason;
}

static Verdict run(Judge *judge, Caller *caller, Decoded *request, const Update *update) {
    const Section *operation = &request->ask.operation;
    Reason reason = check_envelope(judge, caller, request);
    if (reason) {
        return (Verdict){.reason = reason};
    }
    if (update->answer.reason == REASON_LOAD_FAILED && judge->moment.fails_read) {
        return (Verdict){.reason = REASON_LOAD_FAILED};
    }
    views_note_lapses(judge, caller);
    watchers_check_caught_up(judge, caller);
    happenings_check_caught_up(judge, caller);
    request->ask.answered = update->answer.value;
    if (operation->type == SECTION_IMPORT) {
        request->ask.manifest = map_get(&judge->manifests, MAP_KEY(operation->import.hash));
    }
    bool shows_anew = effects_show_anew(judge, operation);
    Verdict verdict = model_run(&judge->model, &caller->asker, &request->ask);
    if (verdict.identity && update->answer.container.size) {
        verdict.value = serial_expected(judge, verdict.identity, update->answer.value);
    }
    if (!verdict.reason && is_query(request)) {
        query_check(judge, caller, operation, update, &verdict);
    }
    compare("answer", request, &update->answer, verdict);
    if (!verdict.reason) {
        effects_note(judge, caller, operation, &verdict, shows_anew);
    }
    return verdict;
}

static void note_limit(Coverage *coverage, int type) {
    coverage->seen[SEEN_NINTH_CHEST] += type == SECTION_OPEN;
    coverage->seen[SEEN_NINTH_TAG] += type == SECTION_RETAG;
    coverage->seen[SEEN_EVENTS_FULL] += type == SECTION_USE;
}

static bool check_new(Judge *judge, Caller *caller, Decoded *request, const Update *update) {
    SessionRecord *session = caller->session;
    int64_t sequence = request->header.sequence;
    CHECK("durability", is_query(request) || sequence <= session->synced,
          "the answer to request %" PRId64 " leaves before it is synced", sequence);
    Verdict verdict = run(judge, caller, request, update);
    compare("answer", request, &update->answer, verdict);
    if (!is_query(request)) {
        session->highest = sequence;
        session->floor = MAX_OF(session->floor, request->header.floor);
        LIST_ADD(session->answers, (FirstAnswer){sequence, request->content, verdict});
    }
    Coverage *coverage = judge->coverage;
    coverage->requests++;
    if (verdict.reason == REASON_LIMIT_REACHED) {
        note_limit(coverage, request->ask.operation.type);
    }
    if (verdict.reason) {
        coverage->reasons[verdict.reason]++;
    } else {
        coverage->successes[request->ask.operation.type]++;
    }
    return verdict.reason != REASON_OK;
}

bool answer_check(Judge *judge, Caller *caller, const Update *update, Expectation *expectation) {
    views_check_all_told(judge);
    Question *question = caller->first;
    CHECK("once", question, "an answer comes unasked");
    Decoded request = {0};
    decode(&request, question);
    CHECK("once", request.header.sequence == update->answer.sequence,
          "request %" PRId64 " is answered out of turn", update->answer.sequence);
    bool is_inspection = request.ask.operation.type == SECTION_INSPECT && !update->answer.reason;
    CHECK("rights", update->attached == is_inspection, "an answer has the wrong attachments");

    expectation->answers_listen = request.ask.operation.type == SECTION_LISTEN;
    bool is_new = request.header.sequence > caller->session->highest || is_query(&request);
    bool is_refusal = is_new ? check_new(judge, caller, &request, update)
                             : check_repeat(judge, caller->session, &request, &update->answer);
    logins_check_ousting(judge);
    judge->is_reloading &= request.ask.operation.type != SECTION_RELOAD;
    caller->first = question->next;
    caller->questions--;
    if (caller->first) {
        caller->first->supply_from = judge->supply_history.count - 1;
    }
    free(question);
    return is_refusal;
}
