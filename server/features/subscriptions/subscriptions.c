// The requests about who hears what: syncs, watchers, followers, and the consumers of events. Each
// kind of subscription has a limit, and one beyond it is refused.
#include "dispatch/handling.h"
#include "replication/events.h"
#include "replication/following.h"
#include "replication/publish.h"
#include "replication/watching.h"
#include "subscriptions/requests.h"

// Each stays in memory, and each change of it is work for the world.
enum { FOLLOWED_BY_STAFF_MAX = 1024 };

Reason handle_sync(Request *request) {
    replica_mark_postponed(request->actor->connection);
    if (request->operation.sync.with_hash) {
        request->answer.value = publish_state_hash(request->actor->connection);
    }
    return REASON_OK;
}

Reason handle_refresh(Request *request) {
    replica_mark_all_seen(request->actor->connection);
    replica_mark_all_followed(request->actor->connection);
    return REASON_OK;
}

static void show(Request *request, const Effect *effect) {
    watching_show(request->engine, effect->owner, effect->other);
}

Reason handle_show(Request *request) {
    const WireShow *asked = &request->operation.show;
    Owner *shown = NULL;
    Reason reason = request_existing(request, asked->owner, VERB_MANAGE, &shown);
    if (reason) {
        return reason;
    }
    Owner *player = NULL;
    reason = request_existing(request, player_named(asked->player), VERB_MANAGE, &player);
    if (reason) {
        return reason;
    }
    if (watching_has_room(player, shown)) {
        return request_later(request, (Effect){show, player, shown});
    }
    if (watching_count(player) == WATCHED_MAX) {
        return request_limit(request, "owners that a player watches", WATCHED_MAX);
    }
    return request_limit(request, "slots of a chest that is shown", WATCHED_SLOTS_MAX);
}

static void hide(Request *request, const Effect *effect) {
    Buffer key = {0};
    owner_key(&key, effect->operation.hide.owner);
    watching_hide(request->engine, effect->owner, buffer_slice(&key), REASON_OK);
    buffer_free(&key);
}

Reason handle_hide(Request *request) {
    Owner *player = NULL;
    Reason reason = request_existing(request, player_named(request->operation.hide.player),
                                     VERB_MANAGE, &player);
    if (reason) {
        return reason;
    }
    return request_later(request, (Effect){hide, player});
}

static void follow(Request *request, const Effect *effect) {
    request->answer.value = effect->operation.follow.handle;
    follow_start(request->actor->connection, effect->owner, request->answer.value);
}

Reason handle_follow(Request *request) {
    Owner *owner = NULL;
    Reason reason = request_existing(request, request->operation.follow.owner, VERB_VIEW, &owner);
    if (reason) {
        return reason;
    }
    const Map *follows = &replica_of(request->actor->connection)->follows;
    if (actor_is_staff(request->actor) && map_count(follows) >= FOLLOWED_BY_STAFF_MAX &&
        !map_get(follows, MAP_KEY(owner))) {
        return request_limit(request, "owners that are followed", FOLLOWED_BY_STAFF_MAX);
    }
    if (!follows_have_room(request->actor->connection, owner)) {
        return request_limit(request, "owners that are followed", FOLLOWED_MAX);
    }
    return request_later(request, (Effect){follow, owner});
}

static void unfollow(Request *request, const Effect *effect) {
    follow_end(request->actor->connection,
               owner_find(request->engine, effect->operation.unfollow.owner));
}

Reason handle_unfollow(Request *request) {
    return request_later(request, (Effect){unfollow});
}

static void start_listening(Request *request, const Effect *effect) {
    const WireListen *asked = &effect->operation.listen;
    events_listen(request->actor->connection, asked->consumer, asked->after);
}

Reason handle_listen(Request *request) {
    const WireListen *asked = &request->operation.listen;
    const Engine *engine = request->engine;
    int64_t confirmed = asked->consumer.size ? consumer_confirmed(engine, asked->consumer) : 0;
    if (asked->consumer.size && !consumers_have_room(engine, asked->consumer)) {
        return request_limit(request, "consumers of events", CONSUMERS_MAX);
    }
    if (asked->exact &&
        (asked->after < confirmed || !event_has_happened(engine->world, asked->after))) {
        return REASON_EVENTS_GONE;
    }
    request->answer.value = confirmed;
    return request_later(request, (Effect){start_listening});
}

static void confirm(Request *request, const Effect *effect) {
    events_confirm(request->engine, effect->operation.confirm.consumer, effect->number);
}

static Reason confirm_later(Request *request, Slice consumer, int64_t number) {
    if (!consumer_exists(request->engine, consumer)) {
        return REASON_NO_SUCH_CONSUMER;
    }
    Effect effect = {confirm, .number = number,
                     .operation = *SECTION_OF(CONFIRM, confirm, .consumer = consumer)};
    if (number >= 0 && !event_has_happened(request->engine->world, number)) {
        return request_refuse(request, REASON_OUT_OF_RANGE,
                              "number must be that of an event which has happened");
    }
    return request_later(request, effect);
}

Reason handle_confirm(Request *request) {
    const WireConfirm *asked = &request->operation.confirm;
    return confirm_later(request, asked->consumer, asked->number);
}

Reason handle_forget(Request *request) {
    return confirm_later(request, request->operation.forget.consumer, -1);
}

static void set_lossy(Request *request, const Effect *effect) {
    const WireSetLossy *asked = &effect->operation.set_lossy;
    consumer_set_lossy(request->engine, asked->consumer, asked->is_lossy);
}

Reason handle_set_lossy(Request *request) {
    if (!consumer_exists(request->engine, request->operation.set_lossy.consumer)) {
        return REASON_NO_SUCH_CONSUMER;
    }
    return request_later(request, (Effect){set_lossy});
}

const Feature SUBSCRIPTIONS_FEATURE = {.requests = SUBSCRIPTIONS_REQUESTS};
