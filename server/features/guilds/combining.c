#include "guilds/combining.h"

#include "access/rights.h"
#include "guilds/quota_counts.h"

typedef struct {
    const Engine *engine;
    const Owner *player;
    const Owner *chest;
    Permits permits;
    int64_t due_ms;
} Combining;

// Whether the quota of `a`, or its lack of one, takes the place of `b`'s. A tie leaves `b`.
static bool governs(const Permit *a, const Permit *b) {
    if (!(a->verbs & MAY_WITHDRAW) || !(b->verbs & MAY_WITHDRAW)) {
        return a->verbs & MAY_WITHDRAW;
    }
    if (a->quota == 0 || b->quota == 0) {
        return b->quota != 0;
    }
    return a->quota > b->quota || (a->quota == b->quota && a->period < b->period);
}

// Returns whether `more` now governs.
static bool widen(Permit *permit, const Permit *more) {
    bool takes_over = governs(more, permit);
    if (takes_over) {
        permit->quota = more->quota;
        permit->period = more->period;
    }
    permit->verbs |= more->verbs;
    return takes_over;
}

static Permit *permit_for(Permits *permits, Slice container) {
    LIST_EACH (i, *permits) {
        if (slice_is(container, permits->at[i].container)) {
            return &permits->at[i];
        }
    }
    LIST_ADD(*permits, (Permit){0});
    Permit *added = &permits->at[permits->count - 1];
    slice_copy_text(container, added->container, sizeof added->container);
    return added;
}

// `held_until_ms` is when the player ceases to be that holder.
static void add_rights_of(Combining *combining, Slice holder, int64_t held_until_ms) {
    bool is_group = slice_starts_with(holder, GROUP_HOLDER);
    for (const SortedName *entry = rights_from(combining->chest, holder);
         entry && slice_equal(right_holder(sorted_name_text(entry)), holder);
         entry = sorted_name_next(entry)) {
        Slice name = sorted_name_text(entry);
        const Right *right = right_find(combining->chest, name);
        int64_t ends_at_ms = right_ends_at(combining->engine, combining->chest, name);
        ends_at_ms = MIN_OF(ends_at_ms, held_until_ms);
        if (ends_at_ms > combining->engine->clock.now_ms &&
            (is_group || right_is_for(right, combining->player))) {
            Terms terms = right->terms;
            widen(permit_for(&combining->permits, right_container(name)),
                  &(Permit){.verbs = MAY_ALL & ~terms.withheld, terms.quota, terms.period});
            combining->due_ms = MIN_OF(combining->due_ms, ends_at_ms);
        }
    }
}

static void add_rights_of_groups(Combining *combining) {
    for (const SortedName *entry = rights_from(combining->player, slice_of(GROUP_RIGHT)); entry;
         entry = sorted_name_next(entry)) {
        Slice group = sorted_name_text(entry);
        if (!slice_strip(&group, GROUP_RIGHT)) {
            return;
        }
        add_rights_of(combining, right_name(&(RightName){0}, GROUP_HOLDER, group),
                      right_ends_at(combining->engine, combining->player, sorted_name_text(entry)));
    }
}

static void deduct_count(Combining *combining, Permit *permit) {
    if (permit->quota == 0) {
        return;
    }
    QuotaCount count = quota_count_find(combining->engine, combining->chest, combining->player,
                                        slice_of(permit->is_shared ? "" : permit->container));
    permit->left = MAX_OF(permit->quota - count.units, 0);
    permit->until_ms = count.until_ms;
    if (count.units) {
        combining->due_ms = MIN_OF(combining->due_ms, count.until_ms);
    }
}

void rights_combine(const Engine *engine, const Owner *player, const Owner *chest,
                    Admission *admission) {
    REQUIRE(!admission->is_admitted);
    Combining combining = {engine, player, chest, .due_ms = INT64_MAX};
    Permits *permits = &combining.permits;
    permit_for(permits, (Slice){0});
    add_rights_of(&combining, cached_name(&player->cached), INT64_MAX);
    add_rights_of_groups(&combining);

    Permit *whole = &permits->at[0];
    bool is_admitted = whole->verbs || permits->count > 1;
    if (!is_admitted || (whole->verbs == MAY_ALL && whole->quota == 0)) {
        free(permits->at);
        *admission = (Admission){is_admitted, .due_ms = combining.due_ms};
        return;
    }
    deduct_count(&combining, whole);
    for (size_t i = 1; i < permits->count; i++) {
        permits->at[i].is_shared = widen(&permits->at[i], whole) && whole->quota;
        deduct_count(&combining, &permits->at[i]);
    }
    *admission = (Admission){true, *permits, combining.due_ms};
}
