// A batch is the other requests' handlers, one after another, in the one transaction. The first
// step that is refused refuses all, and the answer's value is then its number.
#include "batches/requests.h"
#include "dispatch/decoding.h"
#include "dispatch/running.h"

static Reason check_step(Request *request) {
    unsigned traits = request_traits(request->operation.type);
    if (traits == 0) {
        return REASON_UNKNOWN_REQUEST;
    }
    if (!(traits & IN_BATCHES)) {
        return REASON_NOT_ALLOWED;
    }
    return REASON_OK;
}

static Reason run_step(Request *request) {
    Reason reason = request_run_step(request);
    if (!reason) {
        WIRE_PUT(&request->attached, STEP, step, request->answer.value,
                 .leftover = request->answer.leftover);
    }
    request->answer = (WireAnswer){0};
    return reason;
}

// After a refusal, `request->step` is the step at fault.
static Reason for_each_step(Request *request, Reason (*visit)(Request *)) {
    Section batch = request->operation;
    Reason reason = REASON_OK;
    while (!reason && request->step < batch.batch.steps) {
        reason = request_decode_step(request);
        if (!reason) {
            reason = visit(request);
        }
    }
    if (!reason) {
        request->step = 0;
    }
    request->operation = batch;
    return reason;
}

Reason handle_batch(Request *request) {
    Request trial = *request;
    Reason reason = for_each_step(&trial, check_step);
    if (reason) {
        request->step = trial.step;
        return reason;
    }
    request->step_count = request->operation.batch.steps;
    return for_each_step(request, run_step);
}

const Feature BATCHES_FEATURE = {.requests = BATCHES_REQUESTS};
