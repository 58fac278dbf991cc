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

void followers_check_update(Judge *judge, Caller *caller, const Update *update, bool is_join) {
    CHECK("snapshot", caller->has_joined || update->shown_count == update->attached,
          "%s is shown something before a join", caller->claims.name);
    if (is_join) {
        EACH_SIGHT(sight, caller) {
            sight->is_due = sight->is_due_whole = true;
            judge->coverage->seen[SEEN_FOLLOWED_THROUGH_RELOAD]++;
        }
    }
    for (size_t i = update->attached; i < update->shown_count; i++) {
        const Shown *shown = &update->shown[i];
        Sight *sight = sight_of(caller, shown->holder, false);
        CHECK("snapshot", sight && (sight->is_due || views_has_stale_locks(judge, sight)),
              "%s is shown %s without cause", caller->claims.name, holder_name(shown->holder).text);
        judge->coverage->seen[SEEN_FOLLOWED_CHANGE] += !update->has_answer;
        shown_check(judge, caller, shown, sight);
        sight->is_due = false;
    }
    EACH_SIGHT(sight, caller) {
        CHECK("told", !sight->is_due, "%s is not shown %s, which it follows", caller->claims.name,
              holder_name(sight->holder).text);
    }
}

void followers_list(const Caller *caller, FollowedHolders *followed) {
    for (int i = 0; caller->asker.player == NOBODY && i < caller->asker.sight_count; i++) {
        const Sight *sight = &caller->asker.sights[i];
        followed->at[followed->count++] = (FollowedHolder){sight->holder, (int)sight->handle};
    }
}
