#include "replication/narrowing.h"

#include "access/access.h"
#include "proto/codec.h"

#include <string.h>

static bool is_same_permit(const Permit *a, const Permit *b) {
    return strcmp(a->container, b->container) == 0 && a->verbs == b->verbs &&
           a->quota == b->quota && a->period == b->period && a->left == b->left &&
           a->until_ms == b->until_ms && a->is_shared == b->is_shared;
}

static bool are_same_permits(const Permits *a, const Permits *b) {
    bool are_same = a->count == b->count;
    for (size_t i = 0; are_same && i < a->count; i++) {
        are_same = is_same_permit(&a->at[i], &b->at[i]);
    }
    return are_same;
}

static bool shows(const Permits *permits, const char *container) {
    return permits_find(permits, container)->verbs & MAY_VIEW;
}

static bool shows_all_of(const Permits *permits, const Permits *other) {
    bool shows_all = shows(permits, "") || !shows(other, "");
    for (size_t i = 1; shows_all && i < other->count; i++) {
        shows_all = shows(permits, other->at[i].container);
    }
    return shows_all;
}

static void tell_permits(Connection *connection, const View *view) {
    for (size_t i = 0; i < MAX_OF(view->permits.count, 1); i++) {
        const Permit *permit = i ? &view->permits.at[i] : permits_find(&view->permits, "");
        replica_notify(connection,
                       SECTION_OF(PERMIT, permit, view->handle, slice_of(permit->container),
                                  permit->verbs, permit->quota, permit->period, permit->left,
                                  permit->until_ms, .shared = permit->is_shared));
    }
}

// A view that has just been opened has not shown the chest's revision, and never will.
static void show_anew(View *view, bool is_new) {
    view->revision = is_new ? 1 : view_revision(view) + 1;
    slice_copy_text(slice_of(view->chest->inventory->own_name), view->mark, sizeof view->mark);
    view->is_due = true;
    audience_of(view->chest)->is_narrowed = true;
}

bool view_recheck_permits(Connection *connection, View *view) {
    const Engine *engine = connection->engine;
    if (engine->clock.now_ms < view->permits_due_ms) {
        return true;
    }
    bool is_new = view->permits_due_ms == VIEW_IS_NEW;
    Admission admission = access_admission(engine, connection->actor.player, view->chest);
    if (!admission.is_admitted) {
        return false;
    }
    Permits before = view->permits;
    view->permits = admission.permits;
    view->permits_due_ms = admission.due_ms;
    if (!are_same_permits(&before, &view->permits)) {
        tell_permits(connection, view);
    }
    if (!shows_all_of(&before, &view->permits) || !shows_all_of(&view->permits, &before)) {
        show_anew(view, is_new);
    }
    free(before.at);
    return true;
}

void view_mark_permits(Connection *connection, View *view) {
    view->permits_due_ms = 0;
    replica_mark(connection);
}

// With no container, all of the chest has changed.
static void note_change(const Owner *chest, const Container *container) {
    const Audience *audience = audience_find(chest);
    for (size_t i = 0; audience->is_narrowed && i < audience->viewers.count; i++) {
        View *view = replica_find_view(audience->viewers.at[i], chest);
        if (view->revision && (container == NULL || shows(&view->permits, container->key))) {
            view->has_changed = true;
        }
    }
}

void views_note_slots(const SlotRef *slots, size_t count) {
    const Container *noted = NULL;
    for (size_t i = 0; i < count; i++) {
        const Container *container = slots[i].container;
        if (container != noted && container->inventory->kind == OWNER_CHEST) {
            note_change(container->inventory->keeper, container);
            noted = container;
        }
    }
}

void views_note_replaced(const Owner *chest) {
    note_change(chest, NULL);
}

int64_t view_revision(const View *view) {
    return view->revision ? view->revision : view->chest->inventory->revision;
}

Inventory view_narrowed(const View *view) {
    Inventory narrowed = permits_narrow(&view->permits, view->chest->inventory);
    narrowed.revision = view_revision(view);
    return narrowed;
}
