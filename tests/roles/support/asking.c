#include "asking.h"

#include "cmocka_all.h"
#include "dispatch/decoding.h"
#include "dispatch/running.h"

void log_in(Host *host, Caller *caller, const char *name, Role role) {
    host_dial(host, caller);
    Buffer login = {0};
    caller_put_login(caller, &login, name, role);
    caller_prove(caller, buffer_slice(&login));
    buffer_free(&login);
    host_run_jobs(host);
    caller_join(caller);
    host_run_jobs(host);
}

static Buffer body_of(Sections sections) {
    Buffer body = {0};
    for (; *sections; sections++) {
        wire_put(&body, *sections);
    }
    return body;
}

Reason ask_over_link(Host *host, Caller *caller, Sections sections) {
    Buffer body = body_of(sections);
    caller->answer_reason = -1;
    caller_request(caller, buffer_slice(&body));
    buffer_free(&body);
    host_run_jobs(host);
    assert_int_not_equal(caller->answer_reason, -1);
    return (Reason)caller->answer_reason;
}

static void note_woken(void *is_woken) {
    *(bool *)is_woken = true;
}

WireAnswer ask_without_link(Host *host, const char *name, Role role, Sections sections) {
    Buffer body = body_of(sections);
    bool is_woken = true;
    Actor actor = {name, actor_role_of(role), .waiter = {&is_woken, note_woken}};
    Request request;
    for (bool is_answered = false; !is_answered;) {
        assert_true(is_woken);
        is_woken = false;
        request_init(&request, host->engine, &actor);
        request_decode(&request, buffer_slice(&body), host->engine->catalog->hash);
        is_answered = request_run(&request);
        request_free(&request);
        host_run_jobs(host);
    }
    waiter_drop_scan(&actor.waiter);
    buffer_free(&body);
    return (WireAnswer){.reason = request.answer.reason, .value = request.answer.value};
}

Host *open_world(void) {
    Host *host = host_create();
    Caller *game = &host->callers[0];
    log_in(host, game, "game", ROLE_GAME);
    assert_int_equal(ask_over_link(host, game, SECTIONS(GRANT)), REASON_OK);
    assert_int_equal(ask_over_link(host, game,
                                   SECTIONS(SECTION_OF(CREATE_CHEST, create_chest, slice_of("box"),
                                                       .slots = 3))),
                     REASON_OK);
    return host;
}
