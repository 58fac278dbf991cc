// Giving and ending rights to chests, and memberships of groups.
#include "turn.h"

// A group is not the player of the same name.
const char *const GROUP_NAMES[GROUPS] = {"ann", "recruits"};

static int group_named(Slice name) {
    return key_index(GROUP_NAMES, GROUPS, name);
}

static int scope_named(Slice container) {
    return container.size ? key_index(RACK_KEYS, RACKS, container) : WHOLE_CHEST;
}

static bool has_container(const Model *model, int chest, int rack) {
    return box_rule_in(layout_in_force(model, chest), rack) ||
           (rack == MAIN && model->holders[chest].slots);
}

static void write_right(Model *model, ChestRight *at, ChestRight right) {
    REMEMBER(model, *at);
    *at = right;
}

static Reason allow(const Turn *turn, int grantee, const WireAllow *asked) {
    Model *model = turn->model;
    int verbs = asked->verbs ? (int)asked->verbs | MAY_VIEW : MAY_ALL;
    if (asked->quota && !asked->verbs) {
        verbs -= MAY_DISCARD;
    }
    if (!asked->quota != !asked->period || (asked->quota && !(verbs & MAY_WITHDRAW))) {
        return REASON_OUT_OF_RANGE;
    }
    int chest = NOBODY;
    Reason reason = find_existing(turn, OWNER_CHEST, asked->chest, &chest);
    if (reason) {
        return reason;
    }
    int scope = scope_named(asked->container);
    if (chest >= FIRST_PILE && (scope != WHOLE_CHEST || asked->quota || verbs != MAY_ALL)) {
        return REASON_NOT_ALLOWED;
    }
    if (scope != WHOLE_CHEST && !has_container(model, chest, scope)) {
        return REASON_NO_SUCH_SLOT;
    }
    write_right(model, &model->holders[chest].rights[grantee][scope],
                (ChestRight){new_grant(turn, asked->seconds, asked->with_session), verbs,
                             (int32_t)asked->quota, (int32_t)asked->period});
    return REASON_OK;
}

Reason run_allow(Turn *turn) {
    const WireAllow *asked = &turn->ask->operation.allow;
    return allow(turn, holder_named(OWNER_PLAYER, asked->player), asked);
}

Reason run_allow_group(Turn *turn) {
    const WireAllowGroup *asked = &turn->ask->operation.allow_group;
    return allow(turn, PLAYERS + group_named(asked->group),
                 &(WireAllow){asked->chest, asked->group, asked->seconds, asked->with_session,
                              asked->verbs, asked->container, asked->quota, asked->period});
}

static Reason take_back(const Turn *turn, int grantee, Slice name, Slice container) {
    int chest = NOBODY;
    Reason reason = find_existing(turn, OWNER_CHEST, name, &chest);
    for (int scope = 0; !reason && scope < SCOPES; scope++) {
        if (container.size == 0 || scope == scope_named(container)) {
            write_right(turn->model, &turn->model->holders[chest].rights[grantee][scope],
                        (ChestRight){0});
        }
    }
    return reason;
}

Reason run_revoke(Turn *turn) {
    const WireRevoke *asked = &turn->ask->operation.revoke;
    return take_back(turn, holder_named(OWNER_PLAYER, asked->player), asked->chest,
                     asked->container);
}

Reason run_revoke_group(Turn *turn) {
    const WireRevokeGroup *asked = &turn->ask->operation.revoke_group;
    return take_back(turn, PLAYERS + group_named(asked->group), asked->chest, asked->container);
}

Reason run_join_group(Turn *turn) {
    const WireJoinGroup *asked = &turn->ask->operation.join_group;
    int player = NOBODY;
    Reason reason = find_receiver(turn, (OwnerName){OWNER_PLAYER, asked->player}, &player);
    if (!reason) {
        write_grant(turn->model, &turn->model->holders[player].groups[group_named(asked->group)],
                    new_grant(turn, asked->seconds, asked->with_session));
    }
    return reason;
}

Reason run_leave_group(Turn *turn) {
    const WireLeaveGroup *asked = &turn->ask->operation.leave_group;
    int player = NOBODY;
    Reason reason = find_existing(turn, OWNER_PLAYER, asked->player, &player);
    if (!reason) {
        write_grant(turn->model, &turn->model->holders[player].groups[group_named(asked->group)],
                    (Grant){0});
    }
    return reason;
}

Reason run_group_rights(Turn *turn) {
    int chest = NOBODY;
    return find_existing(turn, OWNER_CHEST, turn->ask->operation.group_rights.chest, &chest);
}

void forget_grantee(Model *model, int chest, int player) {
    Holder *holder = &model->holders[chest];
    for (int scope = 0; holder->exists && scope < SCOPES; scope++) {
        Withdrawals *count = &holder->counts[player][scope];
        note_rule(model, RULE_COUNT_ERASED, model->clock_ms < count->until_ms);
        REMEMBER(model, *count);
        *count = (Withdrawals){0};
        ChestRight *right = &holder->rights[player][scope];
        model->rarities.ends_right |= grant_is_in_force(model, right->grant);
        write_right(model, right, (ChestRight){0});
    }
}
