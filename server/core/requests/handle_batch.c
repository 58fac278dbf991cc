// A batch is the other handlers, one after another, in the one transaction.
#include "handlers.h"

static Reason check_step(Request *request) {
    const Handler *handler = handler_for(request->operation.type);
    if (handler == NULL) {
        return REASON_UNKNOWN_REQUEST;
    }
    return handler->audience & FOR_BATCHES ? REASON_OK : REASON_NOT_ALLOWED;
}

static Reason run_step(Request *request) {
    Reason reason = handler_run(request);
    if (!reason) {
        WIRE_PUT(&request->attached, STEP, step, request->answer.value,
                 .leftover = request->answer.leftover);
    }
    request->answer = (WireAnswer){0};
    return reason;
}

static Reason for_each_step(Request *request, Reason (*visit)(Request *)) {
    Section batch = request->operation;
    Reason reason = REASON_OK;
    while (!reason && request->step < batch.batch.steps) {
        reason = request_decode_step(request);
        reason = reason ? reason : visit(request);
    }
    request->step = reason ? request->step : 0;
    request->operation = batch;
    return reason;
}

Reason handle_batch(Request *request) {
    Request trial = *request;
    Reason reason = for_each_step(&trial, check_step);
    request->step = trial.step;
    return reason ? reason : for_each_step(request, run_step);
}
