// Judges what a player is told of their rights in open chests, and which containers they are sent.
#include "records.h"

static uint64_t fingerprint_leave(uint64_t before, int64_t handle, Leave leave) {
    int64_t numbers[] = {handle,       leave.verbs, leave.quota,
                         leave.period, leave.left,  leave.until_ms};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        before = fingerprint_number(before, numbers[i]);
    }
    return before;
}

Permits fingerprint_leaves(const Leave leaves[SCOPES], int64_t handle) {
    Permits permits = {0};
    bool is_unlimited = true;
    for (int scope = 0; scope < SCOPES; scope++) {
        permits.digest = fingerprint_leave(permits.digest, handle, leaves[scope]);
        permits.shared |= leaves[scope].is_shared << scope;
        is_unlimited &= leaves[scope].verbs == MAY_ALL && !leaves[scope].quota;
    }
    return is_unlimited ? (Permits){0} : permits;
}

static Permits permits_now(const Judge *judge, const Caller *caller, const Sight *sight) {
    if (model_is_unlimited(&judge->model, caller->asker.player, sight->holder)) {
        return (Permits){0};
    }
    Leave leaves[SCOPES];
    for (int scope = 0; scope < SCOPES; scope++) {
        leaves[scope] = model_leave(&judge->model, caller->asker.player, sight->holder, scope);
    }
    return fingerprint_leaves(leaves, sight->handle);
}

static bool are_equal(Permits a, Permits b) {
    return a.digest == b.digest && a.shared == b.shared;
}

static uint64_t digest_visible(const Judge *judge, const Sight *sight) {
    const Holder *chest = &judge->model.holders[sight->holder];
    uint64_t digest = fingerprint_number(1, chest->own_name);
    for (int rack = 0; rack < RACKS; rack++) {
        for (int i = 0; !(sight->hidden & 1 << rack) && i < chest->racks[rack]->used; i++) {
            const Lot *lot = &chest->racks[rack]->lots[i];
            if (lot->count) {
                digest = fingerprint_number(digest + lot_digest(lot), i * RACKS + rack);
            }
        }
    }
    return digest;
}

// A chest may be narrowed while its first snapshot waits with merged answers.
static void raise_revision(Sight *sight, int64_t from) {
    sight->own_revision = from == REVISION_UNSEEN ? from : from + 1;
}

bool permits_note_change(Judge *judge, Sight *sight) {
    if (!sight->own_revision) {
        return true;
    }
    uint64_t before = sight->visible;
    sight->visible = digest_visible(judge, sight);
    if (sight->hidden && sight->visible == before &&
        !model_has_rewritten(&judge->model, sight->holder)) {
        judge->coverage->seen[SEEN_HIDDEN_CHANGE]++;
        return false;
    }
    raise_revision(sight, sight->own_revision);
    return true;
}

static void narrow(Judge *judge, Caller *caller, Sight *sight) {
    int hidden = racks_without(&judge->model, caller->asker.player, sight->holder, MAY_VIEW);
    if (hidden == sight->hidden) {
        return;
    }
    judge->coverage->seen[hidden & ~sight->hidden ? SEEN_VIEW_NARROWED : SEEN_VIEW_WIDENED]++;
    raise_revision(sight, sight->own_revision ? sight->own_revision
                                              : judge->model.holders[sight->holder].revision);
    sight->hidden = hidden;
    sight->visible = digest_visible(judge, sight);
    sight->is_due = true;
}

void permits_note_opened(const Judge *judge, const Caller *caller, Sight *sight) {
    sight->permits = permits_now(judge, caller, sight);
    sight->hidden = racks_without(&judge->model, caller->asker.player, sight->holder, MAY_VIEW);
    if (sight->hidden) {
        sight->own_revision = 1;
        sight->visible = digest_visible(judge, sight);
    }
}

bool permits_are_stale(const Judge *judge, const Caller *caller, const Sight *sight) {
    return caller->has_joined && !are_equal(permits_now(judge, caller, sight), sight->permits);
}

void permits_review(Judge *judge, Caller *caller, Sight *sight) {
    Permits now = permits_now(judge, caller, sight);
    if (!are_equal(now, sight->permits)) {
        sight->permits = now;
        caller->has_new_permits = true;
        narrow(judge, caller, sight);
    }
}

void permits_note_own_request(Judge *judge, Caller *caller) {
    EACH_SIGHT(sight, caller) {
        if (sight->permits.digest) {
            sight->permits = permits_now(judge, caller, sight);
        }
    }
}

void permits_read(Update *update, const WirePermit *permit) {
    Leave leave = {permit->verbs, permit->quota,    permit->period,
                   permit->left,  permit->until_ms, permit->shared};
    if (permit->container.size == 0) {
        CHECK("protocol", update->permit_count < OPEN_CHESTS_MAX, "too many chests have permits");
        SentPermits *sent = &update->permits[update->permit_count++];
        sent->handle = permit->handle;
        leave.is_shared = leave.quota;
        for (int scope = 0; scope < SCOPES; scope++) {
            sent->leaves[scope] = leave;
        }
        return;
    }
    CHECK("protocol",
          update->permit_count &&
              update->permits[update->permit_count - 1].handle == permit->handle,
          "a container's permit comes without its chest's");
    update->permits[update->permit_count - 1]
        .leaves[key_index(RACK_KEYS, RACKS, permit->container)] = leave;
}

static const char *leaves_text(const Judge *judge, const Caller *caller, const Sight *sight) {
    Buffer text = {0};
    for (int scope = 0; scope < SCOPES; scope++) {
        Leave leave = model_leave(&judge->model, caller->asker.player, sight->holder, scope);
        buffer_printf(&text,
                      "\n  %s: verbs %" PRId64 ", %" PRId64 " of %" PRId64 " per %" PRId64
                      " s until %" PRId64,
                      scope == WHOLE_CHEST ? "any other" : RACK_KEYS[scope], leave.verbs,
                      leave.left, leave.quota, leave.period, leave.until_ms);
    }
    return buffer_text(&text);
}

void permits_check_told(const Judge *judge, Caller *caller, Expectation *expectation) {
    EACH_SIGHT(sight, caller) {
        CHECK("permits", !caller->has_joined || are_equal(sight->permits, sight->told_permits),
              "%s is not told what they may do in %s:%s", caller->claims.name,
              holder_name(sight->holder).text, leaves_text(judge, caller, sight));
        expectation->permits += sight->told_permits.digest;
    }
}

void permits_check_update(Judge *judge, Caller *caller, const Update *update,
                          Expectation *expectation) {
    size_t known = 0;
    for (size_t i = 0; i < update->permit_count; i++) {
        EACH_SIGHT(sight, caller) {
            if (sight->handle == update->permits[i].handle && !sight->is_watched) {
                Permits told = fingerprint_leaves(update->permits[i].leaves, sight->handle);
                expectation->changed_permits +=
                    sight->was_told && told.digest != sight->told_permits.digest;
                sight->told_permits = told;
                known++;
            }
        }
        for (size_t c = 0; c < update->closed_count; c++) {
            known += update->closed[c].handle == update->permits[i].handle;
        }
    }
    CHECK("permits", known == update->permit_count, "%s is told of a chest that is not open",
          caller->claims.name);
    permits_check_told(judge, caller, expectation);
    EACH_SIGHT(sight, caller) {
        sight->was_told = true;
    }
    expectation->has_permits =
        caller->has_joined && (known || update->snapshot.cause == CAUSE_JOIN);
    expectation->interferes |= caller->has_new_permits;
    caller->has_new_permits = false;
}
