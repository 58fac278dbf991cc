// Judges what is sent to a game that follows. Its sights are all followed, by rising handle.
#include "records.h"

void followers_note_unfollow(Caller *caller, int holder) {
    Sight *sight = sight_of(caller, holder, false);
    if (sight) {
        views_drop(caller, sight);
    }
}

void followers_note_follow(Caller *caller, int holder, int64_t handle) {
    followers_note_unfollow(caller, holder);
    REQUIRE(caller->asker.sight_count < SIGHTS_MAX);
    Sight *at = caller->asker.sights + caller->asker.sight_count++;
    for (; at > caller->asker.sights && at[-1].handle > handle; at--) {
        at[0] = at[-1];
    }
    *at = (Sight){holder, handle, .is_followed = true, .is_due = true, .is_due_whole = true};
}

static bool is_behind(const Judge *judge, const Caller *caller) {
    return caller->lags && judge->moment.is_behind;
}

void followers_note_change(const Judge *judge, Caller *caller, Sight *sight) {
    if (caller != judge->asker && is_behind(judge, caller)) {
        sight->is_postponed = true;
    } else {
        sight->is_due = caller->must_hear = true;
    }
}

// While it is behind, the server may have noted a bank's end by the clock before anyone can tell.
void followers_note_rights(const Judge *judge, Caller *caller, Sight *sight) {
    bool is_stale = views_has_stale_locks(judge, sight);
    sight->is_in_doubt |= caller->lags;
    if (is_stale && is_behind(judge, caller)) {
        sight->is_postponed = true;
    } else if (is_stale) {
        sight->is_due = caller->must_hear = true;
    }
}

void followers_note_sync(Judge *judge, Caller *caller) {
    EACH_SIGHT(sight, caller) {
        sight->is_due |= sight->is_postponed;
        judge->coverage->seen[SEEN_SYNCED_WHILE_BEHIND] +=
            sight->is_postponed && is_behind(judge, caller);
    }
}

void followers_check_update(Judge *judge, Caller *caller, const Update *update, bool is_join) {
    CHECK("snapshot", caller->has_joined || update->shown_count == update->attached,
          "%s is shown something before a join", caller->claims.name);
    EACH_SIGHT(sight, caller) {
        if (is_join) {
            sight->is_due = sight->is_due_whole = true;
            judge->coverage->seen[SEEN_FOLLOWED_THROUGH_RELOAD]++;
        }
        if (sight->is_postponed && caller->has_joined && !is_behind(judge, caller)) {
            sight->is_due = true;
            judge->coverage->seen[SEEN_CAUGHT_UP]++;
        }
    }
    for (size_t i = update->attached; i < update->shown_count; i++) {
        const Shown *shown = &update->shown[i];
        Sight *sight = sight_of(caller, shown->holder, false);
        CHECK("snapshot",
              sight && (sight->is_due || sight->is_in_doubt || views_has_stale_locks(judge, sight)),
              "%s is shown %s without cause", caller->claims.name, holder_name(shown->holder).text);
        judge->coverage->seen[SEEN_FOLLOWED_CHANGE] += !update->has_answer;
        shown_check(judge, caller, shown, sight);
        sight->is_due = sight->is_postponed = sight->is_in_doubt = false;
    }
    EACH_SIGHT(sight, caller) {
        CHECK("told", !sight->is_due, "%s is not shown %s, which it follows", caller->claims.name,
              holder_name(sight->holder).text);
        sight->is_in_doubt &= caller->lags;
    }
}

bool followers_are_owed(const Caller *caller) {
    for (int i = 0; caller->has_joined && i < caller->asker.sight_count; i++) {
        if (caller->asker.sights[i].is_postponed) {
            return true;
        }
    }
    return false;
}

void followers_list(const Caller *caller, FollowedHolders *followed) {
    for (int i = 0; caller->asker.player == NOBODY && i < caller->asker.sight_count; i++) {
        const Sight *sight = &caller->asker.sights[i];
        followed->at[followed->count++] = (FollowedHolder){sight->holder, (int)sight->handle};
    }
}
