// The game's requests that say who may reach a chest or bank, and who holds a flag.
#include "handlers.h"
#include "rights.h"
#include "state.h"

#define RESERVED_FLAGS "coffer:" // for what later versions give a meaning

// Each of these requests is brought into the form of `allow`, with the right's name in two parts.
static Slice name_of(const WireAllow *right, RightName *room) {
    snprintf(room->text, sizeof room->text, "%.*s%.*s", SLICE_ARGS(right->chest),
             SLICE_ARGS(right->player));
    return slice_of(room->text);
}

static void grant(Request *request, const Effect *effect) {
    const WireAllow *right = &effect->operation.allow;
    right_grant(request->core, effect->owner, name_of(right, &(RightName){0}),
                (Grant){right->seconds, right->with_session ? request->connection->session : NULL,
                        effect->number});
}

static void revoke(Request *request, const Effect *effect) {
    right_revoke(request->core, effect->owner, name_of(&effect->operation.allow, &(RightName){0}));
}

static Reason grant_later(Request *request, Owner *owner, const char *kind, Slice key,
                          int64_t seconds, bool with_session) {
    size_t pending = 0;
    LIST_EACH (i, request->effects) {
        pending += request->effects.at[i].owner == owner && request->effects.at[i].apply == grant;
    }
    if (!rights_have_room(request->core, owner, right_name(&(RightName){0}, kind, key), pending)) {
        return owner_kind(owner) == OWNER_CHEST
                   ? request_limit(request, "rights to a chest", RIGHTS_MAX)
                   : request_limit(request, "flags and other rights of a player",
                                   PLAYER_RIGHTS_MAX);
    }
    int64_t generation = 0;
    if (owner_kind(owner) == OWNER_CHEST) {
        Reason reason = request_generation(request, key, NULL, &generation);
        if (reason) {
            return reason;
        }
    }
    return request_later(request,
                         (Effect){grant, owner, .number = generation, .changes_rights = true,
                                  .operation = *SECTION_OF(ALLOW, allow, slice_of(kind), key,
                                                           seconds, .with_session = with_session)});
}

static Reason revoke_later(Request *request, OwnerName from, const char *kind, Slice key) {
    Owner *owner = NULL;
    Reason reason = request_existing(request, (OwnerKind)from.kind, from.name, &owner);
    Effect effect = {revoke, owner, .changes_rights = true,
                     .operation = *SECTION_OF(ALLOW, allow, slice_of(kind), .player = key)};
    return reason ? reason : request_later(request, effect);
}

Reason handle_allow(Request *request) {
    const WireAllow *asked = &request->operation.allow;
    Owner *chest = NULL;
    Reason reason = request_existing(request, OWNER_CHEST, asked->chest, &chest);
    return reason ? reason
                  : grant_later(request, chest, "", asked->player, asked->seconds,
                                asked->with_session);
}

Reason handle_revoke(Request *request) {
    const WireRevoke *asked = &request->operation.revoke;
    return revoke_later(request, (OwnerName){OWNER_CHEST, asked->chest}, "", asked->player);
}

Reason handle_allow_bank(Request *request) {
    const WireAllowBank *asked = &request->operation.allow_bank;
    Owner *player = NULL;
    Reason reason = request_existing(request, OWNER_PLAYER, asked->player, &player);
    const Container *bank =
        reason ? NULL : inventory_container(player->inventory, asked->container);
    if (bank == NULL || bank->purpose != PURPOSE_BANK) {
        return reason ? reason : REASON_NO_SUCH_SLOT;
    }
    return grant_later(request, player, BANK_RIGHT, asked->container, asked->seconds,
                       asked->with_session);
}

Reason handle_revoke_bank(Request *request) {
    const WireRevokeBank *asked = &request->operation.revoke_bank;
    return revoke_later(request, (OwnerName){OWNER_PLAYER, asked->player}, BANK_RIGHT,
                        asked->container);
}

Reason handle_allow_flag(Request *request) {
    const WireAllowFlag *asked = &request->operation.allow_flag;
    Owner *player = NULL;
    if (slice_starts_with(asked->flag, RESERVED_FLAGS)) {
        return REASON_NOT_ALLOWED;
    }
    Reason reason = request_holder(request, (OwnerName){OWNER_PLAYER, asked->player}, &player);
    return reason ? reason
                  : grant_later(request, player, FLAG_RIGHT, asked->flag, asked->seconds,
                                asked->with_session);
}

Reason handle_revoke_flag(Request *request) {
    const WireRevokeFlag *asked = &request->operation.revoke_flag;
    return revoke_later(request, (OwnerName){OWNER_PLAYER, asked->player}, FLAG_RIGHT, asked->flag);
}

static void set_public(Request *request, const Effect *effect) {
    effect->owner->is_public = effect->operation.set_public.is_public;
    owner_save_header(request->core, effect->owner);
}

Reason handle_set_public(Request *request) {
    Owner *chest = NULL;
    Reason reason =
        request_existing(request, OWNER_CHEST, request->operation.set_public.chest, &chest);
    return reason ? reason
                  : request_later(request, (Effect){set_public, chest, .changes_rights = true});
}
