// Guild chests: groups, and the enforcing of verbs and quotas on whatever a player's request did.
#include "access/rights.h"
#include "dispatch/handling.h"
#include "guilds/combining.h"
#include "guilds/quota_counts.h"
#include "guilds/requests.h"
#include "replication/narrowing.h"
#include "rights/changes.h"
#include "rules/judging.h"

Reason handle_allow_group(Request *request) {
    const WireAllowGroup *asked = &request->operation.allow_group;
    WireAllow right = {asked->chest, asked->group,     asked->seconds, asked->with_session,
                       asked->verbs, asked->container, asked->quota,   asked->period};
    return rights_allow_chest(request, GROUP_HOLDER, &right);
}

Reason handle_revoke_group(Request *request) {
    const WireRevokeGroup *asked = &request->operation.revoke_group;
    return rights_revoke(request, chest_named(asked->chest), GROUP_HOLDER, asked->group,
                         asked->container);
}

Reason handle_join_group(Request *request) {
    const WireJoinGroup *asked = &request->operation.join_group;
    WireAllow right = {.player = asked->group, asked->seconds, asked->with_session};
    return rights_allow_player(request, asked->player, GROUP_RIGHT, &right);
}

Reason handle_leave_group(Request *request) {
    const WireLeaveGroup *asked = &request->operation.leave_group;
    return rights_revoke(request, player_named(asked->player), GROUP_RIGHT, asked->group,
                         (Slice){0});
}

Reason handle_group_rights(Request *request) {
    const WireGroupRights *asked = &request->operation.group_rights;
    return rights_list(request, chest_named(asked->chest), GROUP_HOLDER, asked->after);
}

// The effect's subject is the view's permit that has the quota, and its number the units.
static void count_withdrawal(Request *request, const Effect *effect) {
    const Permit *permit = effect->subject;
    Connection *connection = request->actor->connection;
    quota_count_add(request->engine, effect->owner, request->actor->player,
                    slice_of(permit->container), effect->number, permit->period);
    view_mark_permits(connection, replica_find_view(connection, effect->owner));
}

static void count_spent_later(Request *request, View *view) {
    LIST_EACH (i, view->permits) {
        const Permit *permit = &view->permits.at[i];
        if (permit->spent) {
            request_later(request, (Effect){count_withdrawal, view->chest, .number = permit->spent,
                                            .subject = permit});
        }
    }
    permits_forget_spent(&view->permits);
}

static bool has_permits(const Replica *replica) {
    LIST_EACH (i, replica->views) {
        if (replica->views.at[i].permits.count) {
            return true;
        }
    }
    return false;
}

static Reason enforce_permits(Request *request) {
    Replica *replica = request->actor->player ? replica_of(request->actor->connection) : NULL;
    if (replica == NULL || !has_permits(replica)) {
        return REASON_OK;
    }
    Reach reach = request_reach(request);
    Reason reason = judge_writes(request->txn, 0, &reach);
    if (reason) {
        return reason;
    }
    LIST_EACH (i, replica->views) {
        count_spent_later(request, &replica->views.at[i]);
    }
    return REASON_OK;
}

const Feature GUILDS_FEATURE = {
    .requests = GUILDS_REQUESTS,
    .owner_cells = QUOTA_COUNT_CELLS,
    .check_request = enforce_permits,
    .admit = rights_combine,
};
