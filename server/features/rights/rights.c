// The game's requests that say who may reach a chest or bank, and who holds a flag. An owner has
// room for only so many rights, and one more is refused.
#include "access/rights.h"
#include "dispatch/handling.h"
#include "rights/changes.h"
#include "rights/requests.h"
#include "sessions/game_sessions.h"

#define RESERVED_FLAGS "coffer:" // for what later versions give a meaning

// An effect keeps the right as an `allow` operation, with the kind as its `subject`.
static Effect effect_of(void (*apply)(Request *, const Effect *), Owner *owner, const char *kind,
                        const WireAllow *right) {
    return (Effect){apply, owner, .subject = kind, .changes_rights = true,
                    .operation = {.type = SECTION_ALLOW, .allow = *right}};
}

static Slice name_of(RightName *room, const Effect *effect) {
    const WireAllow *right = &effect->operation.allow;
    return right_name_in(room, effect->subject, right->player, right->container);
}

static Terms terms_of(const WireAllow *right) {
    // No quota limits discarding, so whoever is held to one may discard only if the right says so.
    unsigned usual = right->quota ? MAY_ALL & ~MAY_DISCARD : MAY_ALL;
    unsigned verbs = right->verbs ? (unsigned)right->verbs | MAY_VIEW : usual;
    return (Terms){MAY_ALL & ~verbs, right->quota, right->period};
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
                (Grant){right->seconds, session, effect->number, terms_of(right)});
}

static void revoke(Request *request, const Effect *effect) {
    RightName room;
    Slice name = name_of(&room, effect);
    right_revoke(request->engine, effect->owner, name);
    for (const SortedName *next = rights_from(effect->owner, name);
         next && slice_equal(right_holder(sorted_name_text(next)), name);
         next = rights_from(effect->owner, name)) {
        // A copy of the name, since the entry goes.
        right_revoke(request->engine, effect->owner,
                     right_name(&(RightName){0}, "", sorted_name_text(next)));
    }
}

static Reason check_room(Request *request, const Effect *effect) {
    Owner *owner = effect->owner;
    size_t pending = 0;
    LIST_EACH (i, request->effects) {
        pending += request->effects.at[i].owner == owner && request->effects.at[i].apply == grant;
    }
    if (rights_have_room(request->engine, owner, name_of(&(RightName){0}, effect), pending)) {
        return REASON_OK;
    }
    if (owner_kind(owner) == OWNER_CHEST) {
        return request_limit(request, "rights to a chest", RIGHTS_MAX);
    }
    return request_limit(request, "flags and other rights of a player", PLAYER_RIGHTS_MAX);
}

static Reason grant_later(Request *request, Owner *owner, const char *kind,
                          const WireAllow *right) {
    if (right->with_session && request->actor->connection == NULL) {
        return request_refuse(request, REASON_NOT_ALLOWED, "with_session needs a session");
    }
    Effect effect = effect_of(grant, owner, kind, right);
    Reason reason = check_room(request, &effect);
    if (reason) {
        return reason;
    }
    if (*kind == '\0') {
        reason = request_generation(request, right->player, NULL, &effect.number);
        if (reason) {
            return reason;
        }
    }
    return request_later(request, effect);
}

Reason rights_revoke(Request *request, OwnerName from, const char *kind, Slice key,
                     Slice container) {
    Owner *owner = NULL;
    Reason reason = request_existing(request, from, VERB_MANAGE, &owner);
    if (reason) {
        return reason;
    }
    WireAllow right = {.player = key, .container = container};
    return request_later(request, effect_of(revoke, owner, kind, &right));
}

static Reason check_quota(Request *request, Terms terms) {
    if ((terms.quota > 0) != (terms.period > 0)) {
        return request_refuse(request, REASON_OUT_OF_RANGE, "a quota and a period go together");
    }
    if (terms.quota && (terms.withheld & MAY_WITHDRAW)) {
        return request_refuse(request, REASON_OUT_OF_RANGE, "a quota needs the verb withdraw");
    }
    return REASON_OK;
}

Reason rights_allow_chest(Request *request, const char *kind, const WireAllow *right) {
    Reason reason = check_quota(request, terms_of(right));
    if (reason) {
        return reason;
    }
    Owner *chest = NULL;
    reason = request_existing(request, chest_named(right->chest), VERB_MANAGE, &chest);
    if (reason) {
        return reason;
    }
    bool is_limited = right->container.size || !terms_are_plain(terms_of(right));
    if (is_limited && slice_starts_with(right->chest, PILE_PREFIX)) {
        return request_refuse(request, REASON_NOT_ALLOWED, "a pile takes only plain rights");
    }
    const Container *container = inventory_container(chest->inventory, right->container);
    if (right->container.size && (container == NULL || container->capacity == 0)) {
        return REASON_NO_SUCH_SLOT;
    }
    return grant_later(request, chest, kind, right);
}

Reason rights_allow_player(Request *request, Slice player, const char *kind,
                           const WireAllow *right) {
    Owner *holder = NULL;
    Reason reason = request_holder(request, player_named(player), VERB_MANAGE, &holder);
    if (reason) {
        return reason;
    }
    return grant_later(request, holder, kind, right);
}

Reason handle_allow(Request *request) {
    return rights_allow_chest(request, "", &request->operation.allow);
}

Reason handle_revoke(Request *request) {
    const WireRevoke *asked = &request->operation.revoke;
    return rights_revoke(request, chest_named(asked->chest), "", asked->player, asked->container);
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
    WireAllow right = {.player = asked->container, asked->seconds, asked->with_session};
    return grant_later(request, player, BANK_RIGHT, &right);
}

Reason handle_revoke_bank(Request *request) {
    const WireRevokeBank *asked = &request->operation.revoke_bank;
    return rights_revoke(request, player_named(asked->player), BANK_RIGHT, asked->container,
                         (Slice){0});
}

Reason handle_allow_flag(Request *request) {
    const WireAllowFlag *asked = &request->operation.allow_flag;
    if (slice_starts_with(asked->flag, RESERVED_FLAGS)) {
        return REASON_NOT_ALLOWED;
    }
    WireAllow right = {.player = asked->flag, asked->seconds, asked->with_session};
    return rights_allow_player(request, asked->player, FLAG_RIGHT, &right);
}

Reason handle_revoke_flag(Request *request) {
    const WireRevokeFlag *asked = &request->operation.revoke_flag;
    return rights_revoke(request, player_named(asked->player), FLAG_RIGHT, asked->flag, (Slice){0});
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
