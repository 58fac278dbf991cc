// The game's requests about who hears what: watchers, followers, and the consumers of events.
#include "events.h"
#include "following.h"
#include "handlers.h"
#include "state.h"
#include "watching.h"

static void show(Request *request, const Effect *effect) {
    watching_show(request->core, effect->owner, effect->other);
}

Reason handle_show(Request *request) {
    const WireShow *asked = &request->operation.show;
    Owner *shown = NULL;
    Owner *player = NULL;
    Reason reason =
        request_existing(request, (OwnerKind)asked->owner.kind, asked->owner.name, &shown);
    reason = reason ? reason : request_existing(request, OWNER_PLAYER, asked->player, &player);
    if (reason) {
        return reason;
    }
    if (!watching_has_room(player, shown)) {
        return map_count(&player->shown) == WATCHED_MAX
                   ? request_limit(request, "owners that a player watches", WATCHED_MAX)
                   : request_limit(request, "slots of a chest that is shown", WATCHED_SLOTS_MAX);
    }
    return request_later(request, (Effect){show, player, shown});
}

static void hide(Request *request, const Effect *effect) {
    Buffer key = {0};
    owner_key(&key, effect->operation.hide.owner);
    watching_hide(request->core, effect->owner, buffer_slice(&key), REASON_OK);
    buffer_free(&key);
}

Reason handle_hide(Request *request) {
    Owner *player = NULL;
    Reason reason =
        request_existing(request, OWNER_PLAYER, request->operation.hide.player, &player);
    return reason ? reason : request_later(request, (Effect){hide, player});
}

static void follow(Request *request, const Effect *effect) {
    request->answer.value = effect->operation.follow.handle;
    follow_start(request->connection, effect->owner, request->answer.value);
}

Reason handle_follow(Request *request) {
    OwnerName name = request->operation.follow.owner;
    Owner *owner = NULL;
    Reason reason = request_existing(request, (OwnerKind)name.kind, name.name, &owner);
    if (reason || !follows_have_room(request->connection, owner)) {
        return reason ? reason : request_limit(request, "owners that are followed", FOLLOWED_MAX);
    }
    return request_later(request, (Effect){follow, owner});
}

static void unfollow(Request *request, const Effect *effect) {
    follow_end(request->connection, owner_find(request->core, effect->operation.unfollow.owner));
}

Reason handle_unfollow(Request *request) {
    return request_later(request, (Effect){unfollow});
}

static void start_listening(Request *request, const Effect *effect) {
    const WireListen *asked = &effect->operation.listen;
    events_listen(request->connection, asked->consumer, asked->after);
}

Reason handle_listen(Request *request) {
    const WireListen *asked = &request->operation.listen;
    const Core *core = request->core;
    int64_t confirmed = asked->consumer.size ? events_confirmed_by(core, asked->consumer) : 0;
    if (asked->consumer.size && world_get(core, WORLD_CONSUMERS, asked->consumer) < 0 &&
        world_count(core, WORLD_CONSUMERS) >= CONSUMERS_MAX) {
        return request_limit(request, "consumers of events", CONSUMERS_MAX);
    }
    if (asked->exact &&
        (asked->after < confirmed || !event_has_happened(&core->world, asked->after))) {
        return REASON_EVENTS_GONE;
    }
    request->answer.value = confirmed;
    return request_later(request, (Effect){start_listening});
}

static void confirm(Request *request, const Effect *effect) {
    events_confirm(request->core, effect->operation.confirm.consumer, effect->number);
}

static Reason confirm_later(Request *request, Slice consumer, int64_t number) {
    if (world_get(request->core, WORLD_CONSUMERS, consumer) < 0) {
        return REASON_NO_SUCH_CONSUMER;
    }
    Effect effect = {confirm, .number = number,
                     .operation = *SECTION_OF(CONFIRM, confirm, .consumer = consumer)};
    if (number >= 0 && !event_has_happened(&request->core->world, number)) {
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
