// Takes a request's body apart. Nothing that comes too late to be obeyed may pass unnoticed.
#include "codec.h"
#include "handling.h"

bool is_option(int type) {
    return type == SECTION_GUARD || type == SECTION_DRY_RUN || type == SECTION_KEY ||
           type == SECTION_NOTE || type == SECTION_ALLOW_SIMILAR;
}

static bool has_option(Reader rest) {
    for (Section section; rest.rest.size && !rest.failed;) {
        wire_get(&rest, &section);
        if (is_option(section.type)) {
            return true;
        }
    }
    return false;
}

static Reason take_option(Request *request, const Section *option) {
    if (option->type == SECTION_GUARD) {
        if (request->guard_count == GUARDS_MAX) {
            return request_limit(request, "guards on a request", GUARDS_MAX);
        }
        request->guards[request->guard_count++] = option->guard;
        return REASON_OK;
    }
    bool is_given = false;
    if (option->type == SECTION_DRY_RUN || option->type == SECTION_ALLOW_SIMILAR) {
        bool *flag =
            option->type == SECTION_DRY_RUN ? &request->is_dry_run : &request->allows_similar_name;
        is_given = *flag;
        *flag = true;
    } else {
        Slice *text = option->type == SECTION_KEY ? &request->key : &request->note;
        is_given = text->size > 0;
        *text = option->type == SECTION_KEY ? option->key.name : option->note.bytes;
    }
    return is_given || request->step ? REASON_MALFORMED : REASON_OK;
}

static Reason read_operation(Request *request) {
    Reason reason = wire_get(&request->rest, &request->operation);
    while (!reason && is_option(request->operation.type)) {
        reason = take_option(request, &request->operation);
        reason = reason ? reason : wire_get(&request->rest, &request->operation);
    }
    if (reason == REASON_OUT_OF_RANGE) {
        wire_explain(&request->detail, &request->operation);
    }
    return reason;
}

Reason request_decode_step(Request *request) {
    request->guard_count = request->step++ ? 0 : request->guard_count;
    return read_operation(request);
}

Reason request_decode(Request *request) {
    request->rest = reader_of(request->body);
    Reason reason = read_operation(request);
    if (reason || request->operation.type != SECTION_BATCH) {
        return !reason && has_option(request->rest) ? REASON_MALFORMED : reason;
    }
    Request trial = *request;
    while (!reason && trial.step < request->operation.batch.steps) {
        reason = request_decode_step(&trial);
    }
    request->step = reason ? trial.step : 0;
    request->detail = trial.detail;
    return !reason && has_option(trial.rest) ? REASON_MALFORMED : reason;
}
