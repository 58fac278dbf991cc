// Judges snapshots: each goes to all who must hear and to nobody else, and shows the model's state.
#include "records.h"

#include <string.h>

int views_list(const Caller *caller, int holders[HOLDERS]) {
    const int64_t *handles = caller->asker.handles;
    int count = 0;
    for (int holder = 0; holder < HOLDERS; holder++) {
        if (holder == caller->asker.player || handles[holder]) {
            int at = count++;
            for (; at > 0 && handles[holders[at - 1]] > handles[holder]; at--) {
                holders[at] = holders[at - 1];
            }
            holders[at] = holder;
        }
    }
    return count;
}

uint64_t views_fingerprint(Judge *judge, const Caller *caller) {
    uint64_t sum = 0;
    int holders[HOLDERS];
    for (int i = views_list(caller, holders); i-- > 0;) {
        Picture picture;
        picture_of_model(&picture, &judge->model, holders[i], caller->asker.handles[holders[i]]);
        sum += picture_fingerprint(&picture);
    }
    return sum;
}

void views_note_close(Caller *caller, int64_t handle, Reason reason) {
    REQUIRE(caller->closed_count < OPEN_CHESTS_MAX);
    caller->closed[caller->closed_count++] = (WireClosed){.handle = handle, .reason = reason};
    caller->must_hear = true;
}

static void close_chest(Caller *caller, int chest, Reason reason) {
    views_note_close(caller, caller->asker.handles[chest], reason);
    caller->asker.handles[chest] = 0;
}

static bool views_without_right(const Judge *judge, const Caller *caller, int chest) {
    return caller->asker.handles[chest] &&
           !model_has_right(&judge->model, caller->asker.player, chest);
}

// The server may notice a right's end by the clock late, but before it says or does anything else.
void views_note_lapses(Judge *judge, Caller *caller) {
    for (int chest = PLAYERS; chest < HOLDERS; chest++) {
        if (views_without_right(judge, caller, chest)) {
            close_chest(caller, chest, REASON_NOT_ALLOWED);
            judge->coverage->seen[SEEN_LOST_RIGHT]++;
        }
    }
}

void views_note_rights(Judge *judge, int chest) {
    LIST_EACH (i, judge->present) {
        judge->present.at[i]->must_hear |= views_without_right(judge, judge->present.at[i], chest);
    }
}

void views_note_changes(Judge *judge, const bool changed[HOLDERS]) {
    for (int holder = 0; holder < HOLDERS; holder++) {
        bool exists = judge->model.holders[holder].exists;
        for (size_t i = 0; (changed[holder] || !exists) && i < judge->present.count; i++) {
            Caller *caller = judge->present.at[i];
            bool is_open = caller->asker.handles[holder] != 0;
            if (is_open && !exists) {
                close_chest(caller, holder, REASON_NO_SUCH_CHEST);
            } else if (caller->has_joined && (is_open || caller->asker.player == holder)) {
                caller->is_due[holder] = caller->must_hear = true;
            }
        }
    }
}

void views_check_all_told(const Judge *judge) {
    LIST_EACH (i, judge->present) {
        const Caller *caller = judge->present.at[i];
        CHECK("told", !caller->must_hear, "%s has not heard of a change", caller->claims.name);
    }
}

static void note_oddities(const Judge *judge, const Picture *picture) {
    int64_t *seen = judge->coverage->seen;
    int64_t capacity = 0;
    for (const Line *line = picture->lines; line < picture->lines + picture->count; line++) {
        if (line->item.size == 0) {
            capacity = line->count;
            continue;
        }
        const ItemRule *rule = &judge->model.edition->items[item_keyed(line->item)];
        seen[SEEN_PLACEHOLDER] += !rule->exists;
        seen[SEEN_OVER_CAP] += rule->exists && line->count > rule->max_stack;
        seen[SEEN_LOST_SLOT] += line->slot >= capacity;
    }
}

void views_check_shown(Judge *judge, const Shown *shown, int holder, int64_t handle) {
    const char *name = HOLDER_NAMES[holder];
    CHECK("rights", holder_named(shown->kind, shown->name) == holder, "%.*s is shown, not %s",
          SLICE_ARGS(shown->name), name);
    int64_t *revision = &judge->model.holders[holder].revision;
    if (*revision == REVISION_UNSEEN) {
        // Or a guard that was meant for an earlier holder of the name could pass.
        CHECK("snapshot", shown->picture.revision > judge->highest_revisions[holder],
              "%s takes up an old revision", name);
        *revision = shown->picture.revision;
    }
    judge->highest_revisions[holder] = *revision;
    Picture expected;
    picture_of_model(&expected, &judge->model, holder, handle);
    CHECK("snapshot", picture_fingerprint(&expected) == picture_fingerprint(&shown->picture),
          "%s\n  server: %s\n  model:  %s", name, picture_text(&shown->picture),
          picture_text(&expected));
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

static void check_inventories(Judge *judge, const Caller *caller, const Update *update,
                              bool is_all_due) {
    size_t next = update->attached;
    int holders[HOLDERS];
    int count = caller->has_joined ? views_list(caller, holders) : 0;
    for (int i = 0; i < count; i++) {
        if (is_all_due || caller->is_due[holders[i]]) {
            CHECK("told", next < update->shown_count, "%s is not shown %s", caller->claims.name,
                  HOLDER_NAMES[holders[i]]);
            views_check_shown(judge, &update->shown[next++], holders[i],
                              caller->asker.handles[holders[i]]);
        }
    }
    CHECK("snapshot", next == update->shown_count, "%s is shown %.*s without cause",
          caller->claims.name, SLICE_ARGS(update->shown[next].name));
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

static CofferCue cue_between(const Holder *before, Model *model, int player) {
    const Holder *after = &model->holders[player];
    Slots slots;
    model_list_slots(model, player, &slots);
    for (const Slot *slot = slots.at; slot < slots.at + slots.count; slot++) {
        if (slot->kind == EQUIPMENT_SLOT && slot->pile->item != before->piles[slot->rack]->item) {
            return COFFER_CUE_EQUIP;
        }
    }
    int64_t gain = 0;
    for (int rack = 0; rack < RACKS; rack++) {
        for (int i = 0; i < RACK_SLOTS; i++) {
            gain += after->piles[rack][i].count - before->piles[rack][i].count;
        }
    }
    return gain > 0 ? COFFER_CUE_PICKUP : COFFER_CUE_NONE;
}

static CofferCue next_cue(Judge *judge, Caller *caller) {
    int player = caller->asker.player;
    CofferCue cue =
        caller->has_seen_own ? cue_between(&caller->own, &judge->model, player) : COFFER_CUE_NONE;
    caller->has_seen_own = true;
    caller->own = judge->model.holders[player];
    return cue;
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
    memset(caller->is_due, 0, sizeof caller->is_due);
    caller->must_hear = false;

    if (update->has_snapshot) {
        check_heading(caller, update, is_refusal);
    }
    if (update->has_snapshot && caller->asker.player != NOBODY) {
        expectation->cue = next_cue(judge, caller);
    }
    if (is_join && update->shown_count) {
        note_oddities(judge, &update->shown[0].picture);
    }
    if (caller->has_joined && (update->has_snapshot || update->closed_count)) {
        expectation->has_view = true;
        expectation->view = views_fingerprint(judge, caller);
    }
}
