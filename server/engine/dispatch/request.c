#include "dispatch/request.h"

#include "replication/events.h"

#include <inttypes.h>

// No player can have it, since it has a control character.
#define SUPPORTS_SHARE "\1support"

void request_init(Request *request, Engine *engine, Actor *actor) {
    REQUIRE((actor->role == ACTOR_PLAYER) == (actor->player != NULL));
    REQUIRE(actor->player == NULL || actor->connection != NULL);
    *request = (Request){engine, actor, transaction_slots(engine)};
    request->txn->may_fill_take_only = actor->role != ACTOR_PLAYER;
    if (actor->role == ACTOR_PLAYER) {
        request->charged_to = slice_of(actor->name);
    } else if (actor->role == ACTOR_SUPPORT) {
        request->charged_to = slice_of(SUPPORTS_SHARE);
    }
}

void request_free(Request *request) {
    buffer_free(&request->attached);
    buffer_free(&request->detail);
    buffer_free(&request->events);
    free(request->effects.at);
}

Waiter *request_waiter(const Request *request) {
    return &request->actor->waiter;
}

Reason request_refuse(Request *request, Reason reason, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    request->detail.size = 0;
    buffer_vprintf(&request->detail, format, arguments);
    va_end(arguments);
    return reason;
}

Reason request_limit(Request *request, const char *things, int64_t most) {
    return request_refuse(request, REASON_LIMIT_REACHED, "%s: at most %" PRId64, things, most);
}

Reason request_check_share(Request *request, const char *things, const Shares *shares, Quota quota,
                           int64_t wanted) {
    switch (shares_check(shares, quota, request->charged_to, wanted)) {
    case SHARE_QUOTA_IS_FULL:
        return request_limit(request, things, quota.size);
    case SHARE_REST_IS_RESERVED:
        return request_refuse(request, REASON_LIMIT_REACHED,
                              "%s: at most %" PRId64 ", since the rest is kept for the game",
                              things, share_of_all(quota.size));
    case SHARE_IS_USED_UP:
        return request_refuse(request, REASON_LIMIT_REACHED,
                              "%s: at most %" PRId64 " of one player's, while there are so many",
                              things, share_of_one(quota.size));
    default:
        return REASON_OK;
    }
}

Reason request_check_room_for_events(Request *request, int64_t count) {
    Quota quota;
    const Shares *shares = NULL;
    if (count == 0 || !consumers_quota(request->engine, &quota, &shares)) {
        return REASON_OK;
    }
    return request_check_share(request, "events that a consumer has not confirmed (--max-events)",
                               shares, quota, count);
}

Reason request_later(Request *request, Effect effect) {
    REQUIRE(effect.apply != NULL && (effect.owner || !effect.changes_rights));
    if (effect.operation.type == 0) {
        effect.operation = request->operation;
    }
    LIST_ADD(request->effects, effect);
    return REASON_OK;
}

void request_event(Request *request, WireEvent event, Stack stack) {
    event_put(&request->events, event, stack);
    request->event_count++;
}
