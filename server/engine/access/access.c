#include "access/access.h"

#include "access/rights.h"
#include "proto/shapes.h"

ActorRole actor_role_of(Role role) {
    static const ActorRole ROLES[ROLE_COUNT] = {[ROLE_PLAYER] = ACTOR_PLAYER,
                                                [ROLE_GAME] = ACTOR_GAME,
                                                [ROLE_SUPPORT] = ACTOR_SUPPORT,
                                                [ROLE_VIEWER] = ACTOR_VIEWER};
    return ROLES[role];
}

Reason access_check_request(const Actor *actor, int type) {
    unsigned traits = request_traits(type);
    static const unsigned ADMITTED_BY[] = {[ACTOR_PLAYER] = FOR_PLAYERS,
                                           [ACTOR_GAME] = FOR_GAME,
                                           [ACTOR_SUPPORT] = FOR_SUPPORT | FOR_VIEWERS,
                                           [ACTOR_VIEWER] = FOR_VIEWERS,
                                           [ACTOR_SERVER] = FOR_GAME};
    if (!(traits & ADMITTED_BY[actor->role])) {
        return REASON_NOT_ALLOWED;
    }
    if ((traits & NEEDS_CONNECTION) && actor->connection == NULL) {
        return REASON_NOT_ALLOWED;
    }
    return REASON_OK;
}

bool access_is_closed(const Engine *engine, const Owner *chest) {
    FEATURES_EACH (feature, FEATURES_WITH(engine, is_closed_to_players)) {
        if ((*feature)->is_closed_to_players(engine, chest)) {
            return true;
        }
    }
    return false;
}

Admission access_admission(const Engine *engine, const Owner *player, const Owner *chest) {
    REQUIRE(chest != NULL);
    if (chest->is_public) {
        return (Admission){true, .due_ms = INT64_MAX};
    }
    Slice name = cached_name(&player->cached);
    const Right *right = right_find(chest, name);
    if (right && right_is_for(right, player) && terms_are_plain(right->terms) &&
        right_is_held(engine, chest, name)) {
        return (Admission){true, .due_ms = right_ends_at(engine, chest, name)};
    }
    Admission admission = {.due_ms = INT64_MAX};
    FEATURES_CALL(engine, admit, engine, player, chest, &admission);
    return admission;
}

// Only an open chest has its permits enforced, so any other way to change one needs all rights.
static bool is_admitted(const Engine *engine, const Owner *player, const Owner *chest, Verb verb) {
    Admission admission = access_admission(engine, player, chest);
    bool suffices = admission.is_admitted && (verb == VERB_VIEW || admission.permits.count == 0);
    free(admission.permits.at);
    return suffices && !access_is_closed(engine, chest);
}

static bool may_player(const Engine *engine, const Actor *actor, OwnerName owner, Verb verb) {
    REQUIRE(actor->player != NULL);
    bool is_own = owner.kind != OWNER_CHEST && slice_is(owner.name, actor->name);
    switch (verb) {
    case VERB_VIEW:
    case VERB_CHANGE:
        if (owner.kind == OWNER_CHEST) {
            return is_admitted(engine, actor->player, owner_find(engine, owner), verb);
        }
        return is_own;
    case VERB_CREATE:
        return is_own && owner.kind == OWNER_PLAYER && actor->is_creative;
    case VERB_SEND_TO:
        return !is_own && owner.kind != OWNER_CHEST;
    default:
        return false;
    }
}

Reason access_check(const Engine *engine, const Actor *actor, OwnerName owner, Verb verb) {
    if (actor->role == ACTOR_PLAYER && !may_player(engine, actor, owner, verb)) {
        return REASON_NOT_ALLOWED;
    }
    return REASON_OK;
}
