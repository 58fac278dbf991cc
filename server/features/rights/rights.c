// The game's requests that say who may reach a chest or bank, and who holds a flag. An owner has
// room for only so many rights, and one more is refused.
#include "access/rights.h"
#include "dispatch/handling.h"
#include "rights/requests.h"
#include "sessions/game_sessions.h"

#define RESERVED_FLAGS "coffer:" // for what later versions give a meaning

// A right to give or take. Its name is `kind` and then `key`.
typedef struct {
    const char *kind;
    Slice key;
    int64_t seconds;
    bool with_session;
} RightChange;

// An effect keeps the change as an `allow` operation, with the kind as its `subject`.
static Effect effect_of(void (*apply)(Request *, const Effect *), Owner *owner,
                        RightChange change) {
    return (Effect){apply, owner, .subject = change.kind, .changes_rights = true,
                    .operation =
                        *SECTION_OF(ALLOW, allow, .player = change.key, .seconds = change.seconds,
                                    .with_session = change.with_session)};
}

static Slice name_of(RightName *room, const Effect *effect) {
    return right_name(room, effect->subject, effect->operation.allow.player);
}

// The effect's number is the generation.
static void grant(Request *request, const Effect *effect) {
    const WireAllow *right = &effect->operation.allow;
    SessionName room;
    Slice session = {0};
    if (right->with_session) {
        session = game_session_name(&room, request->actor->connection->session);
    }
    right_grant(request->engine, effect->owner, name_of(&(RightName){0}, effect),
                (Grant){right->seconds, session, effect->number});
}

static void revoke(Request *request, const Effect *effect) {
    right_revoke(request->engine, effect->owner, name_of(&(RightName){0}, effect));
}

static Reason check_room(Request *request, Owner *owner, RightChange change) {
    size_t pending = 0;
    LIST_EACH (i, request->effects) {
        pending += request->effects.at[i].owner == owner && request->effects.at[i].apply == grant;
    }
    if (rights_have_room(request->engine, owner,
                         right_name(&(RightName){0}, change.kind, change.key), pending)) {
        return REASON_OK;
    }
    if (owner_kind(owner) == OWNER_CHEST) {
        return request_limit(request, "rights to a chest", RIGHTS_MAX);
    }
    return request_limit(request, "flags and other rights of a player", PLAYER_RIGHTS_MAX);
}

static Reason grant_later(Request *request, Owner *owner, RightChange change) {
    if (change.with_session && request->actor->connection == NULL) {
        return request_refuse(request, REASON_NOT_ALLOWED, "with_session needs a session");
    }
    Reason reason = check_room(request, owner, change);
    if (reason) {
        return reason;
    }
    Effect effect = effect_of(grant, owner, change);
    if (owner_kind(owner) == OWNER_CHEST) {
        reason = request_generation(request, change.key, NULL, &effect.number);
        if (reason) {
            return reason;
        }
    }
    return request_later(request, effect);
}

static Reason revoke_later(Request *request, OwnerName from, RightChange change) {
    Owner *owner = NULL;
    Reason reason = request_existing(request, from, VERB_MANAGE, &owner);
    if (reason) {
        return reason;
    }
    return request_later(request, effect_of(revoke, owner, change));
}

Reason handle_allow(Request *request) {
    const WireAllow *asked = &request->operation.allow;
    Owner *chest = NULL;
    Reason reason = request_existing(request, chest_named(asked->chest), VERB_MANAGE, &chest);
    if (reason) {
        return reason;
    }
    return grant_later(request, chest,
                       (RightChange){"", asked->player, asked->seconds, asked->with_session});
}

Reason handle_revoke(Request *request) {
    const WireRevoke *asked = &request->operation.revoke;
    return revoke_later(request, chest_named(asked->chest), (RightChange){"", asked->player});
}

Reason handle_allow_bank(Request *request) {
    const WireAllowBank *asked = &request->operation.allow_bank;
    Owner *player = NULL;
    Reason reason = request_existing(request, player_named(asked->player), VERB_MANAGE, &player);
    if (reason) {
        return reason;
    }
    const Container *bank = inventory_container(player->inventory, asked->container);
    if (bank == NULL || bank->purpose != PURPOSE_BANK) {
        return REASON_NO_SUCH_SLOT;
    }
    return grant_later(
        request, player,
        (RightChange){BANK_RIGHT, asked->container, asked->seconds, asked->with_session});
}

Reason handle_revoke_bank(Request *request) {
    const WireRevokeBank *asked = &request->operation.revoke_bank;
    return revoke_later(request, player_named(asked->player),
                        (RightChange){BANK_RIGHT, asked->container});
}

Reason handle_allow_flag(Request *request) {
    const WireAllowFlag *asked = &request->operation.allow_flag;
    if (slice_starts_with(asked->flag, RESERVED_FLAGS)) {
        return REASON_NOT_ALLOWED;
    }
    Owner *player = NULL;
    Reason reason = request_holder(request, player_named(asked->player), VERB_MANAGE, &player);
    if (reason) {
        return reason;
    }
    return grant_later(request, player,
                       (RightChange){FLAG_RIGHT, asked->flag, asked->seconds, asked->with_session});
}

Reason handle_revoke_flag(Request *request) {
    const WireRevokeFlag *asked = &request->operation.revoke_flag;
    return revoke_later(request, player_named(asked->player),
                        (RightChange){FLAG_RIGHT, asked->flag});
}

static void set_public(Request *request, const Effect *effect) {
    effect->owner->is_public = effect->operation.set_public.is_public;
    owner_save_header(request->engine, effect->owner);
}

Reason handle_set_public(Request *request) {
    Owner *chest = NULL;
    Reason reason = request_existing(request, chest_named(request->operation.set_public.chest),
                                     VERB_MANAGE, &chest);
    if (reason) {
        return reason;
    }
    return request_later(request, (Effect){set_public, chest, .changes_rights = true});
}

const Feature RIGHTS_FEATURE = {.requests = RIGHTS_REQUESTS};
