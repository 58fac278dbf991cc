#include "catch_ups.h"

#include "dispatch/request.h"
#include "documents/commits.h"
#include "model.h"
#include "report.h"
#include "transaction/transaction.h"

typedef struct {
    TimeListener listener;
    int64_t asked_seconds; // by the last request to advance
} Onlooker;

static const AttachmentType ONLOOKER = {sizeof(Onlooker)};

static Onlooker *onlooker_of(Engine *engine) {
    return attachment_get(&engine->attachments, &ONLOOKER);
}

void catch_ups_watch(Engine *engine, TimeListener listener) {
    onlooker_of(engine)->listener = listener;
}

static Reason note_request(Request *request) {
    if (request->operation.type == SECTION_ADVANCE) {
        onlooker_of(request->engine)->asked_seconds = request->operation.advance.seconds;
    }
    return REASON_OK;
}

static int party_of(const Owner *owner) {
    Slice name = cached_name(&owner->cached);
    return owner_kind(owner) == OWNER_MAILBOX ? FIRST_MAILBOX + holder_named(OWNER_PLAYER, name)
                                              : holder_named(owner_kind(owner), name);
}

// So early in a commit, the owner's schedule still has the time at which the process began.
static void note_commit(Engine *engine, const Committed *committed) {
    const Onlooker *onlooker = onlooker_of(engine);
    const TimeListener *listener = &onlooker->listener;
    Slice cause = slice_of(committed->origin.cause);
    if (slice_is(cause, "advance")) {
        listener->advanced(listener->context, onlooker->asked_seconds);
    }
    const Owners *owners = transaction_staged_owners(engine);
    if (!process_named(cause) || owners->count == 0) {
        return;
    }
    CHECK("time", owners->count == 1, "one step of catching up changes several owners");
    CatchUp catch_up = {process_named(cause), party_of(owners->at[0]),
                        owners->at[0]->schedule.due_ms, transaction_slots(engine)->now_ms};
    listener->caught_up(listener->context, catch_up, (int64_t)commits_count_outputs(engine));
}

// A timer does this, so it is no process. All that it moves leaves one mailbox.
static void note_return(Engine *engine, const Committed *committed) {
    if (slice_is(slice_of(committed->origin.cause), cause_name(BY_LETTER_RETURN)) &&
        committed->moves->count) {
        const TimeListener *listener = &onlooker_of(engine)->listener;
        int player = holder_named(OWNER_PLAYER, committed->moves->at[0].from.name);
        listener->caught_up(listener->context, (CatchUp){BY_LETTER_RETURN, FIRST_MAILBOX + player},
                            (int64_t)commits_count_outputs(engine));
    }
}

const Feature CATCH_UPS_ONLOOKER = {
    .committed = note_return, .check_request = note_request, .slots_changed = note_commit};
