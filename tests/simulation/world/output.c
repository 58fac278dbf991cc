// Passes the engine's output to the judge, each piece with its moment, and then to the network.
#include "common/context.h"
#include "host.h"
#include "network.h"

// An expiry, a clean-up, a delivery, a catching up or an answer that is put aside may send nothing,
// so it waits for its commit too. If that is lost, it never happened.
static bool is_due(const Server *server, const WaitingMoment *waiting) {
    const Judge *judge = server->world->judge;
    int pile = waiting->moment.expired;
    return waiting->outputs_before <= server->outputs && waiting->commit <= server->saved_commits &&
           (!pile || judge_knows_erased(judge, pile)) &&
           (!waiting->answered ||
            judge_knows_synced(judge, waiting->answered, waiting->answer.sequence));
}

void output_pass_moments(Server *server) {
    while (server->next_moment < server->moments.count &&
           is_due(server, &server->moments.at[server->next_moment])) {
        WaitingMoment *waiting = &server->moments.at[server->next_moment++];
        if (waiting->answered) {
            waiting->answer.container = slice_of(waiting->container);
            judge_put_aside(server->world->judge, waiting->answered, &waiting->answer);
        } else {
            judge_enter(server->world->judge, waiting->moment);
        }
    }
    if (server->next_moment == server->moments.count) {
        server->next_moment = server->moments.count = 0;
    }
}

// A flush may run the requests of connections that have waited for their turn.
static void flush(Server *server) {
    const int64_t *writes = &server->engine->work.slots.writes;
    int64_t writes_before = *writes;
    merging_look(&server->merging, server->engine);
    for (bool has_more = true; has_more;) {
        has_more = engine_flush(server->engine);
        merging_look(&server->merging, server->engine);
    }
    server->world->coverage->seen[SEEN_SERVED_IN_TURN] += *writes > writes_before;
}

void output_begin_moment(Server *server, Moment moment) {
    flush(server);
    moment.steady_ms = server->clock.steady_ms;
    moment.unix_ms = server->unix_ms;
    moment.clock_ms = server->clock.now_ms;
    moment.ticked_ms = server->clock.ticked_ms;
    moment.on_file = server_on_file(server);
    moment.is_starting = engine_state(server->engine) == ENGINE_STARTING;
    moment.lagging = server->lagging;
    moment.is_behind = server->is_behind;
    moment.is_stopping = server->is_stopping;
    LIST_ADD(server->moments,
             (WaitingMoment){server->outputs + server->stats.held_messages, moment});
    output_pass_moments(server);
}

void output_note_expired(void *context, Slice pile, int64_t held) {
    Server *server = context;
    merging_look(&server->merging, server->engine);
    LIST_ADD(server->moments,
             (WaitingMoment){server->outputs + held, {.expired = holder_named(OWNER_CHEST, pile)}});
}

void output_note_cleaned(void *context, Slice chest, int64_t held) {
    Server *server = context;
    merging_look(&server->merging, server->engine);
    LIST_ADD(server->moments, (WaitingMoment){server->outputs + held,
                                              {.cleaned = holder_named(OWNER_CHEST, chest)},
                                              server->submitted_commits + 1});
}

void output_note_delivered(void *context, Delivery delivery, int64_t held) {
    Server *server = context;
    merging_look(&server->merging, server->engine);
    LIST_ADD(server->moments, (WaitingMoment){server->outputs + held,
                                              {.delivery = delivery},
                                              server->submitted_commits + 1});
}

void output_note_caught_up(void *context, CatchUp catch_up, int64_t held) {
    Server *server = context;
    merging_look(&server->merging, server->engine);
    LIST_ADD(server->moments, (WaitingMoment){server->outputs + held,
                                              {.catch_up = catch_up},
                                              server->submitted_commits + 1});
}

void output_put_aside(void *context, LinkId link, const WireAnswer *answer, int64_t held) {
    Server *server = context;
    WaitingMoment waiting = {server->outputs + held, .answered = link, .answer = *answer};
    slice_copy_text(answer->container, waiting.container, sizeof waiting.container);
    LIST_ADD(server->moments, waiting);
}

Expectation output_show_judge(Server *server, LinkId link, Slice message, Reason close) {
    output_pass_moments(server);
    server->outputs++;
    if (message.size) {
        return judge_output(server->world->judge, link, message);
    }
    judge_close(server->world->judge, link, close);
    return (Expectation){0};
}

static void emit(Server *server, LinkId link, Slice message, Reason close) {
    if (server->report) {
        buffer_put(server->report, link, 8);
        buffer_put(server->report, close, 1);
        buffer_put_sized(server->report, message, 4);
        return;
    }
    CHECK("durability", !server->has_failed_commit, "output leaves after a failed commit");
    Expectation expectation = output_show_judge(server, link, message, close);
    if (message.size) {
        network_send_down(server->world->network, link, message, expectation);
    } else {
        network_close(server->world->network, link, close);
    }
}

void output_send(void *context, LinkId link, Slice message) {
    emit(context, link, message, REASON_OK);
}

void output_close(void *context, LinkId link, Reason reason) {
    emit(context, link, (Slice){0}, reason);
}
