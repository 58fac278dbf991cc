#include "catch_ups.h"

#include "base/text.h"
#include "dispatch/request.h"
#include "documents/commits.h"
#include "model.h"
#include "proto/codec.h"
#include "report.h"
#include "slots/queries.h"
#include "transaction/transaction.h"

typedef struct {
    TimeListener listener;
    int64_t asked_seconds; // by the last request to advance
    int64_t crafts;        // that the last request's first event counts
} Onlooker;

static const AttachmentType ONLOOKER = {sizeof(Onlooker)};

static Onlooker *onlooker_of(Engine *engine) {
    return attachment_get(&engine->attachments, &ONLOOKER);
}

void catch_ups_watch(Engine *engine, TimeListener listener) {
    onlooker_of(engine)->listener = listener;
}

static Reason note_request(Request *request) {
    Onlooker *onlooker = onlooker_of(request->engine);
    if (request->operation.type == SECTION_ADVANCE) {
        onlooker->asked_seconds = request->operation.advance.seconds;
    }
    Section first;
    bool has_event = request->actor->role == ACTOR_SERVER &&
                     wire_get(&(Reader){buffer_slice(&request->events)}, &first) == REASON_OK;
    onlooker->crafts = has_event ? first.event.count : 0;
    return REASON_OK;
}

static int party_of(const Owner *owner) {
    Slice name = cached_name(&owner->cached);
    return owner_kind(owner) == OWNER_MAILBOX ? FIRST_MAILBOX + holder_named(OWNER_PLAYER, name)
                                              : holder_named(owner_kind(owner), name);
}

static void list_ages(Stack stack, CatchUp *catch_up) {
    if (stack_age(stack).slowing && catch_up->age_count < LEARNT_AGES_MAX) {
        catch_up->ages_ms[catch_up->age_count++] = stack_age(stack).time_ms;
    }
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        list_ages(stack_inside(stack, i), catch_up);
    }
}

// A timer does this, so it is no process. The letter that goes is the one whose slots are emptied.
static void note_return(Engine *engine, const Committed *committed) {
    const TimeListener *listener = &onlooker_of(engine)->listener;
    for (size_t i = 0; i < committed->slot_count; i++) {
        const Container *letter = committed->slots[i].container;
        if (txn_read(transaction_slots(engine), committed->slots[i]).count == 0) {
            int player = holder_named(OWNER_PLAYER, slice_of(letter->inventory->name));
            CatchUp going = {BY_LETTER_RETURN, FIRST_MAILBOX + player};
            text_to_int(slice_of(letter->key), &going.letter);
            listener->caught_up(listener->context, going, (int64_t)commits_count_outputs(engine));
            return;
        }
    }
}

// So early in a commit, the owner's schedule still has the time at which the process began.
static void note_commit(Engine *engine, const Committed *committed) {
    const Onlooker *onlooker = onlooker_of(engine);
    const TimeListener *listener = &onlooker->listener;
    Slice cause = slice_of(committed->origin.cause);
    if (slice_is(cause, cause_name(BY_LETTER_RETURN))) {
        note_return(engine, committed);
    }
    if (slice_is(cause, "advance")) {
        listener->advanced(listener->context, onlooker->asked_seconds);
    }
    const Owners *owners = transaction_staged_owners(engine);
    if (!process_named(cause) || owners->count == 0) {
        return;
    }
    CHECK("time", owners->count == 1, "one step of catching up changes several owners");
    CatchUp catch_up = {process_named(cause), party_of(owners->at[0]),
                        owners->at[0]->schedule.due_ms, transaction_slots(engine)->now_ms,
                        onlooker->crafts};
    for (Walk walk = walk_over(&CONFIRMED, owners->at[0]->inventory, PURPOSES_ALL);
         walk_next(&walk);) {
        if (!container_is_window(walk.ref.container)) {
            list_ages(walk.stack, &catch_up);
        }
    }
    listener->caught_up(listener->context, catch_up, (int64_t)commits_count_outputs(engine));
}

const Feature CATCH_UPS_ONLOOKER = {.check_request = note_request, .slots_changed = note_commit};
