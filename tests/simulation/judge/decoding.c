// Takes a request apart, as proto/README.md says that the server does.
#include "proto/codec.h"
#include "records.h"

static bool is_option(int type) {
    return type == SECTION_GUARD || type == SECTION_DRY_RUN || type == SECTION_KEY ||
           type == SECTION_NOTE || type == SECTION_ALLOW_SIMILAR;
}

static Reason add_guard(Ask *ask, WireGuard guard) {
    if (ask->guard_count == GUARDS_MAX) {
        return REASON_LIMIT_REACHED;
    }
    ask->guards[ask->guard_count++] = guard;
    return REASON_OK;
}

static Reason add_option(Envelope *envelope, const Section *option) {
    bool is_second = false;
    if (option->type == SECTION_GUARD) {
        return add_guard(&envelope->ask, option->guard);
    }
    if (option->type == SECTION_DRY_RUN) {
        is_second = envelope->is_dry_run;
        envelope->is_dry_run = true;
    } else if (option->type == SECTION_ALLOW_SIMILAR) {
        is_second = envelope->allows_similar;
        envelope->allows_similar = true;
    } else if (option->type == SECTION_KEY) {
        is_second = envelope->key.size;
        envelope->key = option->key.name;
    } else {
        is_second = envelope->note.size;
        envelope->note = option->note.bytes;
    }
    return is_second ? REASON_MALFORMED : REASON_OK;
}

static Reason decode_step(Reader *reader, Ask *step) {
    Reason fault = wire_get(reader, &step->operation);
    while (!fault && is_option(step->operation.type)) {
        fault = step->operation.type == SECTION_GUARD ? add_guard(step, step->operation.guard)
                                                      : REASON_MALFORMED;
        if (!fault) {
            fault = wire_get(reader, &step->operation);
        }
    }
    return fault;
}

static void decode_steps(Reader *reader, Decoded *request) {
    Envelope *envelope = &request->envelope;
    REQUIRE(envelope->ask.operation.batch.steps <= STEPS_MAX);
    envelope->steps[0] = envelope->ask; // for its guards
    while (!request->fault && envelope->step_count < envelope->ask.operation.batch.steps) {
        request->fault = decode_step(reader, &envelope->steps[envelope->step_count++]);
    }
    request->faulty_step = request->fault ? envelope->step_count : 0;
}

void decode_request(Decoded *request, Slice message) {
    Reader reader = reader_of(message);
    Section *section = &request->envelope.ask.operation;
    wire_get(&reader, section);
    request->header = section->request;
    request->content = (uint64_t)request->header.catalog;
    for (size_t i = 0; i < reader.rest.size; i++) {
        request->content = (request->content ^ reader.rest.data[i]) * UINT64_C(0x100000001b3);
    }
    request->fault = wire_get(&reader, section);
    while (!request->fault && is_option(section->type)) {
        request->fault = add_option(&request->envelope, section);
        if (!request->fault) {
            request->fault = wire_get(&reader, section);
        }
    }
    if (!request->fault && section->type == SECTION_BATCH) {
        decode_steps(&reader, request);
    }
    for (Section later; !request->fault && reader.rest.size;) {
        request->fault =
            wire_get(&reader, &later) || is_option(later.type) ? REASON_MALFORMED : REASON_OK;
    }
}
