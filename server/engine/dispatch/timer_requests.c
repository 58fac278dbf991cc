#include "dispatch/timer_requests.h"

#include "dispatch/running.h"
#include "documents/timers.h"
#include "replication/publish.h"

// Many timers may be due at once, and players must not wait for all of them.
enum { TRIES_IN_A_TICK = 256, WORK_NS_IN_A_TICK = 8000000 };

// One that is refused waits longer if there are many, so that their tries leave room for the rest.
enum { RETRY_MS = 200, RETRIES_A_MS = 2 };

// On the world clock: when the next tick's worth may be tried.
static const AttachmentType RESTS_UNTIL_MS = {sizeof(int64_t)};

static void cancel_fired(Request *request, const Effect *effect) {
    const Timer *timer = effect->subject;
    timer_cancel(request->engine, timer->type, slice_of(timer->name));
}

static Reason fire(Engine *engine, const Timer *timer) {
    Actor server = {.role = ACTOR_SERVER, .waiter = {.insists = true}};
    Request request;
    request_init(&request, engine, &server);
    transaction_begin(engine);
    // As the first effect, so that a later one can set the timer again.
    request_later(&request, (Effect){cancel_fired, .subject = timer});
    Reason reason = timer->type->fire(&request, slice_of(timer->name));
    if (!reason) {
        reason = transaction_check_step(engine, timer->type->cause, timer->type->traits,
                                        &request.detail);
    }
    reason = request_finish(&request, timer->type->cause, reason);
    request_free(&request);
    publish_to_others(engine);
    return reason;
}

void timer_requests_run_due(Engine *engine) {
    int64_t *rests_until_ms = attachment_get(&engine->attachments, &RESTS_UNTIL_MS);
    if (engine_steady_ms(engine) < *rests_until_ms) {
        return;
    }
    LIST(Timer) loading = {0};
    int tries = 0;
    int64_t until_ns = work_ns(&engine->work) + WORK_NS_IN_A_TICK;
    bool has_done_enough = false;
    for (Timer timer; !has_done_enough && timers_take_due(engine, &timer);) {
        Reason reason = fire(engine, &timer);
        if (reason == STILL_WAITING) {
            LIST_ADD(loading, timer);
        } else if (reason) {
            timers_retry_later(engine, timer,
                               RETRY_MS + timers_count(engine, timer.type) / RETRIES_A_MS);
        }
        has_done_enough = ++tries == TRIES_IN_A_TICK || work_ns(&engine->work) >= until_ns;
    }
    // These keep their turn. Behind thousands of others, what they load would be evicted by then.
    LIST_EACH (i, loading) {
        timers_put_back(engine, loading.at[i]);
    }
    free(loading.at);
    if (has_done_enough) {
        *rests_until_ms = engine_steady_ms(engine) + ENGINE_TICK_MS;
    }
}
