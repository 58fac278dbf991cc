#include "dispatch/decoding.h"

bool is_request_option(int type) {
    return type == SECTION_GUARD || type == SECTION_DRY_RUN || type == SECTION_KEY ||
           type == SECTION_NOTE || type == SECTION_ALLOW_SIMILAR || type == SECTION_WHY;
}

static Reason check_no_option_follows(Reader rest) {
    while (rest.rest.size && !rest.failed) {
        if (is_request_option(wire_skip(&rest))) {
            return REASON_MALFORMED;
        }
    }
    return REASON_OK;
}

static Reason set_flag(bool *flag) {
    if (*flag) {
        return REASON_MALFORMED;
    }
    *flag = true;
    return REASON_OK;
}

static Reason set_text(Slice *text, Slice given) {
    if (text->size) {
        return REASON_MALFORMED;
    }
    *text = given;
    return REASON_OK;
}

static Reason take_option(Request *request, const Section *option) {
    if (option->type == SECTION_GUARD) {
        if (request->guard_count == GUARDS_MAX) {
            return request_limit(request, "guards on a request", GUARDS_MAX);
        }
        request->guards[request->guard_count++] = option->guard;
        return REASON_OK;
    }
    if (request->step) {
        return REASON_MALFORMED; // the other options are about a whole request
    }
    switch (option->type) {
    case SECTION_DRY_RUN:
        return set_flag(&request->is_dry_run);
    case SECTION_ALLOW_SIMILAR:
        return set_flag(&request->allows_similar_name);
    case SECTION_KEY:
        return set_text(&request->key, option->key.name);
    case SECTION_WHY:
        return set_text(&request->why, option->why.text);
    default:
        return set_text(&request->note, option->note.bytes);
    }
}

static Reason read_operation(Request *request) {
    while (true) {
        Reason reason = wire_get(&request->rest, &request->operation);
        if (reason == REASON_OUT_OF_RANGE) {
            wire_explain(&request->detail, &request->operation);
        }
        if (reason) {
            return reason;
        }
        // To run it without them might do more than was asked, such as grant a wider right.
        if (request->operation.has_unknown_fields) {
            buffer_printf(&request->detail, "%s has a field that this server does not know",
                          section_name(request->operation.type));
            return REASON_UNKNOWN_REQUEST;
        }
        if (!is_request_option(request->operation.type)) {
            return REASON_OK;
        }
        reason = take_option(request, &request->operation);
        if (reason) {
            return reason;
        }
    }
}

Reason request_decode_step(Request *request) {
    if (request->step > 0) { // the guards before a batch are its first step's
        request->guard_count = 0;
    }
    request->step++;
    return read_operation(request);
}

// On a copy, so that the steps can be read again when they run.
static Reason check_steps(Request *request) {
    Request trial = *request;
    Reason reason = REASON_OK;
    while (!reason && trial.step < request->operation.batch.steps) {
        reason = request_decode_step(&trial);
    }
    request->detail = trial.detail;
    if (reason) {
        request->step = trial.step;
        return reason;
    }
    return check_no_option_follows(trial.rest);
}

static Reason decode(Request *request) {
    Reason reason = read_operation(request);
    if (reason) {
        return reason;
    }
    if (request->operation.type == SECTION_BATCH) {
        return check_steps(request);
    }
    return check_no_option_follows(request->rest);
}

void request_decode(Request *request, Slice body, int64_t catalog_hash) {
    request->body = body;
    request->catalog_hash = catalog_hash;
    request->rest = reader_of(body);
    request->fault = decode(request);
}
