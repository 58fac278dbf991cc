// Judges snapshots: each goes to all who must hear and to nobody else, and shows the model's state.
#include "records.h"

#include <string.h>

Sight *sight_of(Caller *caller, int holder, bool is_watched) {
    EACH_SIGHT(sight, caller) {
        if (sight->holder == holder && sight->is_watched == is_watched) {
            return sight;
        }
    }
    return NULL;
}

static uint64_t measure_now(Judge *judge, const Sight *sight,
                            uint64_t (*measure)(const Picture *picture)) {
    Picture picture;
    picture_of_model(&picture, &judge->model, sight);
    return measure(&picture);
}

// Nobody looks at the end of a bank right while its player is away.
static bool may_lag(const Judge *judge, const Sight *sight) {
    return sight->is_followed && sight->holder < PLAYERS && !caller_playing(judge, sight->holder) &&
           views_has_stale_locks(judge, sight);
}

uint64_t views_fingerprint(Judge *judge, Caller *caller) {
    uint64_t sum = 0;
    EACH_SIGHT(sight, caller) {
        sum += may_lag(judge, sight) ? sight->fingerprint
                                     : measure_now(judge, sight, picture_fingerprint);
    }
    return sum;
}

void views_open(Judge *judge, Caller *caller, Sight sight) {
    CHECK("handles", sight.handle > 0 && !map_get(&judge->handles, MAP_KEY(sight.handle)),
          "the handle %" PRId64 " is given twice", sight.handle);
    map_put(&judge->handles, MAP_KEY(sight.handle), judge);
    Sight *at = caller->asker.sights + caller->asker.sight_count++;
    for (; at[-1].is_watched == sight.is_watched ? at[-1].handle > sight.handle : at[-1].is_watched;
         at--) {
        at[0] = at[-1];
    }
    *at = sight;
    at->is_due = true;
}

void views_drop(Caller *caller, Sight *sight) {
    const Sight *last = caller->asker.sights + --caller->asker.sight_count;
    memmove(sight, sight + 1, (size_t)(last - sight) * sizeof *sight);
}

static bool is_open_chest(const Sight *sight) {
    return sight->handle != OWN_INVENTORY && !sight->is_watched && !sight->is_followed;
}

void views_close(Judge *judge, Caller *caller, Sight *sight, Reason reason) {
    REQUIRE(caller->closed_count < SIGHTS_MAX);
    caller->closed[caller->closed_count++] =
        (WireClosed){.handle = sight->handle, .reason = reason};
    caller->must_hear_at_once = true;
    if (is_open_chest(sight)) {
        presence_note(judge,
                      (PresenceNews){NEWS_CLOSED, caller->asker.player, sight->holder, reason});
    }
    views_drop(caller, sight);
}

static bool lacks_right(const Judge *judge, const Caller *caller, const Sight *sight) {
    return is_open_chest(sight) &&
           !model_has_right(&judge->model, caller->asker.player, sight->holder);
}

bool views_has_stale_locks(const Judge *judge, const Sight *sight) {
    return !sight->is_watched && sight->locks != locks_of(&judge->model, sight->holder);
}

static bool is_joined_player(const Caller *caller) {
    return caller->has_joined && caller->asker.player != NOBODY;
}

static bool has_stale_own_locks(const Judge *judge, const Caller *caller) {
    return is_joined_player(caller) && views_has_stale_locks(judge, caller->asker.sights);
}

static bool has_stale_flags(const Judge *judge, const Caller *caller) {
    return is_joined_player(caller) &&
           caller->shown_flags != flags_held(&judge->model, caller->asker.player);
}

// A snapshot that waits with merged answers is still sent if the bank is allowed again meanwhile.
static void note_lapsed_bank(Judge *judge, Caller *player) {
    player->asker.sights[0].is_due = true;
    LIST_EACH (i, judge->present) {
        Caller *follower = judge->present.at[i];
        Sight *sight = sight_of(follower, player->asker.player, false);
        if (sight && sight->is_followed && follower->has_joined &&
            (follower->answers_aside.count || follower->lags)) {
            followers_note_rights(judge, follower, sight);
        }
    }
}

// The server may notice a right's end by the clock late, but before it says or does anything else.
void views_note_lapses(Judge *judge, Caller *caller) {
    if (has_stale_own_locks(judge, caller)) {
        note_lapsed_bank(judge, caller);
    }
    for (int i = caller->asker.sight_count; i-- > 0;) {
        Sight *sight = &caller->asker.sights[i];
        if (lacks_right(judge, caller, sight)) {
            views_close(judge, caller, sight, REASON_NOT_ALLOWED);
            judge->coverage->seen[SEEN_LOST_RIGHT]++;
        } else if (is_open_chest(sight)) {
            permits_review(judge, caller, sight);
        }
    }
}

static void note_rights(Judge *judge, Caller *caller, Sight *sight) {
    if (sight->is_followed) {
        if (caller->has_joined) {
            followers_note_rights(judge, caller, sight);
        }
    } else if (sight->handle == OWN_INVENTORY) {
        sight->is_due |= has_stale_own_locks(judge, caller);
        caller->must_hear |= has_stale_own_locks(judge, caller) || has_stale_flags(judge, caller);
    } else if (lacks_right(judge, caller, sight)) {
        caller->must_hear = true;
    } else if (is_open_chest(sight)) {
        caller->must_hear |= permits_are_stale(judge, caller, sight);
    }
}

void views_note_rights(Judge *judge, int holder) {
    LIST_EACH (i, judge->present) {
        Caller *caller = judge->present.at[i];
        Sight *sight = sight_of(caller, holder, false);
        if (sight) {
            note_rights(judge, caller, sight);
            // The answers aside may have met a lock that their snapshot no longer shows.
            caller->is_overtaken |= sight->is_due && caller->answers_aside.count;
        }
    }
}

void views_note_groups(Judge *judge, int player) {
    Caller *caller = caller_playing(judge, player);
    for (int i = 1; caller && i < caller->asker.sight_count; i++) {
        note_rights(judge, caller, &caller->asker.sights[i]);
    }
}

void views_note_all_rights(Judge *judge) {
    LIST_EACH (i, judge->present) {
        Caller *caller = judge->present.at[i];
        EACH_SIGHT(sight, caller) {
            note_rights(judge, caller, sight);
            judge->coverage->seen[SEEN_TIED_RIGHT_ENDED] +=
                lacks_right(judge, caller, sight) &&
                judge->model.clock_ms < judge->model.holders[sight->holder]
                                            .rights[caller->asker.player][WHOLE_CHEST]
                                            .grant.ends_ms;
        }
    }
}

static void note_change(Judge *judge, Caller *caller, int holder) {
    Sight *open = sight_of(caller, holder, false);
    if (!judge->model.holders[holder].exists) {
        if (open && open->handle) {
            views_close(judge, caller, open,
                        holder < PLAYERS ? REASON_NO_SUCH_PLAYER : REASON_NO_SUCH_CHEST);
        }
        return;
    }
    EACH_SIGHT(sight, caller) {
        if (sight->holder == holder && permits_note_change(judge, sight) && caller->has_joined &&
            (!sight->is_watched ||
             sight->wire_fingerprint != measure_now(judge, sight, picture_wire_fingerprint))) {
            if (sight->is_followed) {
                followers_note_change(judge, caller, sight);
            } else {
                sight->is_due = caller->must_hear = true;
            }
            caller->is_overtaken |= caller->answers_aside.count > 0;
        }
    }
}

void views_note_changes(Judge *judge) {
    LIST_EACH (c, judge->model.changed) {
        int holder = judge->model.changed.at[c];
        LIST_EACH (i, judge->present) {
            note_change(judge, judge->present.at[i], holder);
        }
        if (!judge->model.holders[holder].exists) {
            watchers_note_gone(judge, holder);
        }
    }
}

void views_note_early_changes(Judge *judge) {
    LIST_EACH (i, judge->present) {
        Caller *caller = judge->present.at[i];
        bool had_to_hear = caller->must_hear;
        caller->must_hear = false;
        LIST_EACH (c, judge->model.changed) {
            note_change(judge, caller, judge->model.changed.at[c]);
            Sight *sight = sight_of(caller, judge->model.changed.at[c], false);
            if (sight && sight->is_postponed) {
                sight->is_in_doubt = true; // the follower's own request may have caused it
            }
        }
        caller->must_hear_soon |= caller->must_hear;
        caller->is_overtaken |= caller->must_hear;
        caller->must_hear = had_to_hear;
    }
}

const Caller *views_one_untold(const Judge *judge) {
    LIST_EACH (i, judge->present) {
        const Caller *caller = judge->present.at[i];
        // A snapshot may wait with the answers that it is to be merged with.
        if (!caller->lags &&
            (caller->must_hear_at_once || (caller->must_hear && !caller->answers_aside.count))) {
            return caller;
        }
    }
    return NULL;
}

void views_check_all_told(const Judge *judge) {
    const Caller *caller = views_one_untold(judge);
    CHECK("told", !caller, "%s has not heard of a change", caller->claims.name);
}

static void check_closed(Caller *caller, const Update *update) {
    size_t matches = 0;
    for (size_t i = 0; i < update->closed_count; i++) {
        for (size_t j = 0; j < caller->closed_count; j++) {
            matches += update->closed[i].handle == caller->closed[j].handle &&
                       update->closed[i].reason == caller->closed[j].reason;
        }
    }
    CHECK("rights",
          update->closed_count - matches <= caller->unseen_closings &&
              matches == caller->closed_count,
          "%s must hear of %zu closed chests, and hears of %zu, %zu of them rightly",
          caller->claims.name, caller->closed_count, update->closed_count, matches);
    caller->closed_count = caller->unseen_closings = 0;
}

static void check_inventories(Judge *judge, Caller *caller, const Update *update, bool is_all_due) {
    watchers_note_all_shown(judge, caller, update);
    size_t next = update->attached;
    EACH_SIGHT(sight, caller) {
        sight->is_due_whole |= is_all_due;
        // While a snapshot waits, what is watched may change back.
        bool is_due = sight->is_due && (!sight->is_watched ||
                                        sight->wire_fingerprint !=
                                            measure_now(judge, sight, picture_wire_fingerprint));
        if (caller->has_joined && (sight->is_due_whole || is_due)) {
            CHECK("told", next < update->shown_count, "%s is not shown %s", caller->claims.name,
                  holder_name(sight->holder).text);
            shown_check(judge, caller, &update->shown[next++], sight);
        }
        sight->is_due = false;
    }
    CHECK("snapshot", next == update->shown_count, "%s is shown %s without cause",
          caller->claims.name, holder_name(update->shown[next].holder).text);
}

static void check_flags(Judge *judge, Caller *caller, const Update *update) {
    CHECK("told", update->has_flags == has_stale_flags(judge, caller), "%s %s their flags",
          caller->claims.name, update->has_flags ? "is told without cause of" : "is not told of");
    if (update->has_flags) {
        caller->shown_flags = flags_held(&judge->model, caller->asker.player);
        CHECK("rights", update->flags == caller->shown_flags, "%s is told the wrong flags",
              caller->claims.name);
        judge->coverage->seen[SEEN_FLAGS]++;
    }
}

static void check_heading(const Caller *caller, const Update *update, bool is_refusal) {
    int64_t cause = update->snapshot.cause;
    bool is_right = update->has_answer
                        ? cause == (is_refusal ? CAUSE_REFUSAL : CAUSE_REQUEST)
                        : cause == CAUSE_JOIN || cause == CAUSE_PERIODIC || cause == CAUSE_OTHER;
    CHECK("snapshot", is_right, "it gives the cause %" PRId64, cause);
    CHECK("snapshot", update->snapshot.last_sequence == caller->session->highest,
          "it claims to include request %" PRId64, update->snapshot.last_sequence);
}

void views_check_update(Judge *judge, Caller *caller, const Update *update, bool is_refusal,
                        Expectation *expectation) {
    bool is_join = update->has_snapshot && update->snapshot.cause == CAUSE_JOIN;
    bool is_periodic = update->has_snapshot && update->snapshot.cause == CAUSE_PERIODIC;
    judge->coverage->seen[SEEN_PERIODIC] += is_periodic;
    judge->coverage->seen[SEEN_HELD_FOR_JOIN] += is_join && caller->had_joined && caller->questions;
    caller->has_joined |= is_join;
    views_note_lapses(judge, caller);
    check_closed(caller, update);
    expectation->interferes |= has_stale_own_locks(judge, caller) || update->has_flags;
    if (caller->asker.player == NOBODY) {
        followers_check_update(judge, caller, update, is_join);
    } else {
        check_inventories(judge, caller, update, is_join || is_periodic || is_refusal);
    }
    check_flags(judge, caller, update);
    permits_check_update(judge, caller, update, expectation);
    happenings_check_tags(judge, caller, update);
    dealings_check_update(judge, caller, update, expectation);
    caller->must_hear = caller->must_hear_at_once = caller->must_hear_soon = false;

    if (update->has_snapshot) {
        check_heading(caller, update, is_refusal);
    }
    expectation->has_view = caller->has_joined && (update->has_snapshot || update->closed_count ||
                                                   update->has_flags || update->trade.handle);
    if (expectation->has_view && caller->asker.player != NOBODY) {
        cues_expect(judge, caller, expectation);
    }
    expectation->flags = caller->shown_flags;
    followers_list(caller, &expectation->followed);
    EACH_SIGHT(sight, caller) {
        expectation->view += sight->fingerprint;
    }
}
