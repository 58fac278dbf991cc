// Judges snapshots: each goes to all who must hear and to nobody else, and shows the model's state.
#include "records.h"

#include <string.h>

#define EACH_SIGHT(sight, caller)                                                                  \
    for (Sight *sight = (caller)->asker.sights;                                                    \
         sight < (caller)->asker.sights + (caller)->asker.sight_count; sight++)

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

uint64_t views_fingerprint(Judge *judge, Caller *caller) {
    uint64_t sum = 0;
    EACH_SIGHT(sight, caller) {
        sum += measure_now(judge, sight, picture_fingerprint);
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

void views_close(Caller *caller, Sight *sight, Reason reason) {
    REQUIRE(caller->closed_count < SIGHTS_MAX);
    caller->closed[caller->closed_count++] =
        (WireClosed){.handle = sight->handle, .reason = reason};
    caller->must_hear = true;
    const Sight *last = caller->asker.sights + --caller->asker.sight_count;
    memmove(sight, sight + 1, (size_t)(last - sight) * sizeof *sight);
}

static bool lacks_right(const Judge *judge, const Caller *caller, const Sight *sight) {
    return sight->handle && !sight->is_watched &&
           !model_has_right(&judge->model, caller->asker.player, sight->holder);
}

static int locks_of(const Model *model, int player) {
    const LayoutRule *layout = layout_in_force(model, player);
    int locks = 0;
    for (const BoxRule *rule = layout->boxes; rule < layout->boxes + layout->box_count; rule++) {
        locks |=
            (rule->is_bank && model->unix_ms >= model->holders[player].bank_ends_ms[rule->rack])
            << rule->rack;
    }
    return locks;
}

static bool has_stale_locks(const Judge *judge, const Caller *caller) {
    return caller->has_joined && caller->asker.player != NOBODY &&
           caller->shown_locks != locks_of(&judge->model, caller->asker.player);
}

// The server may notice a right's end by the clock late, but before it says or does anything else.
void views_note_lapses(Judge *judge, Caller *caller) {
    caller->asker.sights[0].is_due |= has_stale_locks(judge, caller);
    for (int i = caller->asker.sight_count; i-- > 0;) {
        if (lacks_right(judge, caller, &caller->asker.sights[i])) {
            views_close(caller, &caller->asker.sights[i], REASON_NOT_ALLOWED);
            judge->coverage->seen[SEEN_LOST_RIGHT]++;
        }
    }
}

void views_note_rights(Judge *judge, int holder) {
    LIST_EACH (i, judge->present) {
        Caller *caller = judge->present.at[i];
        const Sight *sight = sight_of(caller, holder, false);
        caller->must_hear |= sight && (holder < PLAYERS ? has_stale_locks(judge, caller)
                                                        : lacks_right(judge, caller, sight));
    }
}

static void note_change(Judge *judge, Caller *caller, int holder) {
    Sight *open = sight_of(caller, holder, false);
    if (!judge->model.holders[holder].exists) {
        if (open && open->handle) {
            views_close(caller, open, REASON_NO_SUCH_CHEST);
        }
        return;
    }
    EACH_SIGHT(sight, caller) {
        if (caller->has_joined && sight->holder == holder &&
            (!sight->is_watched ||
             sight->wire_fingerprint != measure_now(judge, sight, picture_wire_fingerprint))) {
            sight->is_due = caller->must_hear = true;
        }
    }
}

void views_note_changes(Judge *judge) {
    for (int c = 0; c < judge->model.changed_count; c++) {
        int holder = judge->model.changed[c];
        LIST_EACH (i, judge->present) {
            note_change(judge, judge->present.at[i], holder);
        }
        if (!judge->model.holders[holder].exists) {
            watchers_note_gone(judge, holder);
        }
    }
}

const Caller *views_one_untold(const Judge *judge) {
    LIST_EACH (i, judge->present) {
        if (judge->present.at[i]->must_hear) {
            return judge->present.at[i];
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
    CHECK("rights", matches == update->closed_count && matches == caller->closed_count,
          "%s must hear of %zu closed chests, and hears of %zu, %zu of them rightly",
          caller->claims.name, caller->closed_count, update->closed_count, matches);
    caller->closed_count = 0;
}

static void check_inventories(Judge *judge, Caller *caller, const Update *update, bool is_all_due) {
    for (const Shown *shown = update->shown; shown < update->shown + update->shown_count; shown++) {
        if (shown->is_watched && !sight_of(caller, shown->holder, true)) {
            watchers_admit(judge, caller, shown);
        }
    }
    size_t next = update->attached;
    EACH_SIGHT(sight, caller) {
        if (caller->has_joined && (is_all_due || sight->is_due)) {
            CHECK("told", next < update->shown_count, "%s is not shown %s", caller->claims.name,
                  holder_name(sight->holder).text);
            shown_check(judge, &update->shown[next++], sight);
        }
        sight->is_due = false;
    }
    CHECK("snapshot", next == update->shown_count, "%s is shown %s without cause",
          caller->claims.name, holder_name(update->shown[next].holder).text);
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
    caller->has_joined |= is_join;
    views_note_lapses(judge, caller);
    check_closed(caller, update);
    check_inventories(judge, caller, update, is_join || is_periodic || is_refusal);
    happenings_check_tag(judge, caller, update);
    caller->must_hear = false;

    if (update->has_snapshot) {
        check_heading(caller, update, is_refusal);
    }
    expectation->has_view = caller->has_joined && (update->has_snapshot || update->closed_count);
    if (expectation->has_view && caller->asker.player != NOBODY) {
        cues_expect(judge, caller, expectation);
        expectation->changes_locks = has_stale_locks(judge, caller);
        caller->shown_locks = locks_of(&judge->model, caller->asker.player);
    }
    EACH_SIGHT(sight, caller) {
        expectation->view += sight->fingerprint;
    }
}
