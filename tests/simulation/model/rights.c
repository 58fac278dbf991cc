// Public chests, banks and flags, and the game's sessions that a right can be tied to.
#include "turn.h"

int model_begin_game_session(Model *model, Slice name, int64_t ends_ms) {
    LIST_ADD(model->game_sessions, (GameSession){bytes_digest(name), ends_ms});
    return (int)model->game_sessions.count;
}

void model_end_game_session(Model *model, int session) {
    model->game_sessions.at[session - 1].ends_ms = 0;
}

Reason run_take_over(Turn *turn) {
    Model *model = turn->model;
    const GameSession *own = &model->game_sessions.at[turn->asker->game_session - 1];
    LIST_EACH (i, model->game_sessions) {
        GameSession *other = &model->game_sessions.at[i];
        if (other != own && other->name == own->name) {
            turn->outcome.value += model->clock_ms < other->ends_ms;
            REMEMBER(model, other->ends_ms);
            other->ends_ms = 0;
        }
    }
    return REASON_OK;
}

bool grant_is_in_force(const Model *model, Grant grant) {
    return model->clock_ms < grant.ends_ms &&
           (!grant.session || model->clock_ms < model->game_sessions.at[grant.session - 1].ends_ms);
}

int flags_held(const Model *model, int player) {
    int flags = 0;
    for (int flag = 0; flag < FLAGS; flag++) {
        flags |= grant_is_in_force(model, model->holders[player].flags[flag]) << flag;
    }
    return flags;
}

Grant new_grant(const Turn *turn, int64_t seconds, bool with_session) {
    return (Grant){seconds ? turn->model->clock_ms + seconds * 1000 : INT64_MAX,
                   with_session ? turn->asker->game_session : 0};
}

void write_grant(Model *model, Grant *at, Grant grant) {
    REMEMBER(model, *at);
    *at = grant;
}

Reason run_set_public(Turn *turn) {
    const WireSetPublic *asked = &turn->ask->operation.set_public;
    int chest = NOBODY;
    Reason reason = find_existing(turn, OWNER_CHEST, asked->chest, &chest);
    if (!reason) {
        REMEMBER(turn->model, turn->model->holders[chest].is_public);
        turn->model->holders[chest].is_public = asked->is_public;
    }
    return reason;
}

static Reason set_bank_right(const Turn *turn, Slice name, Slice key, Grant grant) {
    int player = NOBODY;
    Reason reason = find_existing(turn, OWNER_PLAYER, name, &player);
    if (reason) {
        return reason;
    }
    int rack = key_index(RACK_KEYS, RACKS, key);
    const BoxRule *rule = box_rule_in(layout_in_force(turn->model, player), rack);
    if (grant.ends_ms && !(rule && rule->is_bank)) {
        return REASON_NO_SUCH_SLOT;
    }
    write_grant(turn->model, &turn->model->holders[player].banks[rack], grant);
    return REASON_OK;
}

Reason run_allow_bank(Turn *turn) {
    const WireAllowBank *allow = &turn->ask->operation.allow_bank;
    return set_bank_right(turn, allow->player, allow->container,
                          new_grant(turn, allow->seconds, allow->with_session));
}

Reason run_revoke_bank(Turn *turn) {
    const WireRevokeBank *asked = &turn->ask->operation.revoke_bank;
    return set_bank_right(turn, asked->player, asked->container, (Grant){0});
}

static Reason set_flag(const Turn *turn, Slice name, Slice flag, Grant grant) {
    int player = NOBODY;
    Reason reason = find_existing(turn, OWNER_PLAYER, name, &player);
    if (!reason) {
        write_grant(turn->model,
                    &turn->model->holders[player].flags[key_index(FLAG_NAMES, FLAGS, flag)], grant);
    }
    return reason;
}

Reason run_allow_flag(Turn *turn) {
    const WireAllowFlag *allow = &turn->ask->operation.allow_flag;
    int player = NOBODY;
    Reason reason = find_receiver(turn, (OwnerName){OWNER_PLAYER, allow->player}, &player);
    if (reason) {
        return reason;
    }
    return set_flag(turn, allow->player, allow->flag,
                    new_grant(turn, allow->seconds, allow->with_session));
}

Reason run_revoke_flag(Turn *turn) {
    const WireRevokeFlag *asked = &turn->ask->operation.revoke_flag;
    return set_flag(turn, asked->player, asked->flag, (Grant){0});
}
