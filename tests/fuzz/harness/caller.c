#include "caller.h"

#include <string.h>

static void note(Caller *caller, const Section *section) {
    if (section->type == SECTION_WELCOME) {
        memcpy(caller->session, section->welcome.session.data, SESSION_ID_BYTES);
    } else if (section->type == SECTION_CATALOG) {
        caller->catalog = section->catalog.hash;
    } else if (section->type == SECTION_ANSWER) {
        caller->answer_reason = section->answer.reason;
        caller->answer_value = section->answer.value;
    } else if (section->type == SECTION_GOODBYE && section->goodbye.final) {
        memset(caller->session, 0, SESSION_ID_BYTES);
    }
}

void caller_hear(Caller *caller, Slice message) {
    bool is_challenge = caller->bytes_heard == 0;
    caller->bytes_heard += message.size;
    Buffer sections = {0};
    if (!is_challenge) {
        // Whoever has proved nothing must hear nothing more.
        REQUIRE(seal_has_keys(&caller->seal) && seal_open(&caller->seal, message, &sections));
        message = buffer_slice(&sections);
    }
    require_well_formed(message);
    for (Reader reader = reader_of(message); reader.rest.size;) {
        Section section;
        wire_get(&reader, &section);
        note(caller, &section);
    }
    buffer_free(&sections);
}

void caller_put_login(const Caller *caller, Buffer *out, const char *name, Role role) {
    Buffer ticket = {0};
    Slice claims;
    Digest signature;
    sample_ticket(&ticket, name, role);
    REQUIRE(ticket_split(buffer_slice(&ticket), &claims, &signature));
    WIRE_PUT(out, LOGIN, login, .version = WIRE_VERSION, .nonce = SLICE_OF_ARRAY(caller->nonce),
             .session = SLICE_OF_ARRAY(caller->session), .claims = claims);
    buffer_free(&ticket);
}

void caller_prove(Caller *caller, Slice login) {
    if (!seal_has_keys(&caller->seal)) {
        Reader reader = reader_of(login);
        Section first;
        bool is_login = wire_get(&reader, &first) == REASON_OK && first.type == SECTION_LOGIN;
        Digest signature =
            digest_hmac(slice_of(SAMPLE_SECRET), is_login ? first.login.claims : slice_of(""));
        Buffer challenge = {0};
        seal_put_challenge(&challenge, SLICE_OF_ARRAY(caller->nonce));
        Digest key = seal_key(&signature, buffer_slice(&challenge), login);
        buffer_free(&challenge);
        seal_start(&caller->seal, END_CLIENT, &key);
    }
    caller_send(caller, login);
}

static void seal_and_send(Caller *caller, Buffer *message) {
    if (caller->link && seal_has_keys(&caller->seal)) {
        seal_close(&caller->seal, message, 0);
        engine_receive(caller->engine, caller->link, buffer_slice(message));
    }
    buffer_free(message);
}

void caller_send(Caller *caller, Slice sections) {
    Buffer message = {0};
    buffer_append(&message, sections);
    seal_and_send(caller, &message);
}

void caller_join(Caller *caller) {
    Buffer message = {0};
    WIRE_PUT(&message, JOIN, join, .catalog = caller->catalog);
    seal_and_send(caller, &message);
}

void caller_request(Caller *caller, Slice sections) {
    Buffer message = {0};
    WIRE_PUT(&message, REQUEST, request, .sequence = ++caller->sequence,
             .catalog = caller->catalog);
    buffer_append(&message, sections);
    seal_and_send(caller, &message);
}
