#include "dispatch/admission.h"

#include "access/access.h"
#include "base/text.h"
#include "dispatch/decoding.h"

// A step that this server does not know is left for the batch's handler to refuse.
static Reason check_steps(Request *request) {
    Request trial = *request;
    while (trial.step < request->operation.batch.steps) {
        Reason fault = request_decode_step(&trial);
        REQUIRE(fault == REASON_OK);
        int type = trial.operation.type;
        if (request_traits(type) && access_check_request(request->actor, type)) {
            request->step = trial.step;
            return REASON_NOT_ALLOWED;
        }
    }
    return REASON_OK;
}

static Reason check_operations(Request *request) {
    Reason reason = access_check_request(request->actor, request->operation.type);
    if (reason) {
        return reason;
    }
    // The game may ask for all that can be a step.
    if (request->operation.type == SECTION_BATCH && request->actor->role != ACTOR_GAME) {
        return check_steps(request);
    }
    return REASON_OK;
}

static Reason check_options(Request *request) {
    ActorRole role = request->actor->role;
    bool has_games_option = request->key.size || request->note.size || request->allows_similar_name;
    if (has_games_option && (role == ACTOR_PLAYER || request_is_query(request->operation.type))) {
        return REASON_NOT_ALLOWED;
    }
    // The game takes each note for its own, and changes its world by it.
    if (request->note.size && role != ACTOR_GAME) {
        return request_refuse(request, REASON_NOT_ALLOWED, "only the game may give a note");
    }
    return REASON_OK;
}

// Folding turns Unicode's other spaces into plain ones, and drops what has no width.
static bool is_blank(Slice printable) {
    Buffer folded = {0};
    text_fold(&folded, printable);
    bool is_empty = text_trim(buffer_slice(&folded)).size == 0;
    buffer_free(&folded);
    return is_empty;
}

static Reason tidy_why(Request *request) {
    Slice why = text_trim(request->why);
    if (!text_is_printable(why)) {
        return request_refuse(request, REASON_BAD_NAME,
                              "why must be UTF-8 without control characters");
    }
    bool is_kept = why.size && !request_only_reads(request->operation.type) && !is_blank(why);
    request->why = is_kept ? why : (Slice){0};
    return REASON_OK;
}

static Reason check_why(Request *request) {
    ActorRole role = request->actor->role;
    if (request->why.size) {
        Reason reason = role == ACTOR_PLAYER ? REASON_NOT_ALLOWED : tidy_why(request);
        if (reason) {
            return reason;
        }
    }
    if (role == ACTOR_SUPPORT && request->why.size == 0 && !request->is_dry_run &&
        !request_is_query(request->operation.type)) {
        return REASON_WHY_MISSING;
    }
    return REASON_OK;
}

Reason admission_check(Request *request) {
    REQUIRE(request->fault == REASON_OK);
    Reason reason = check_operations(request);
    if (reason) {
        return reason;
    }
    reason = check_options(request);
    if (reason) {
        return reason;
    }
    return check_why(request);
}
