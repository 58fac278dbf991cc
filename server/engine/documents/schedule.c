#include "documents/schedule.h"

#include "documents/time_queue.h"

#include <utlist.h>

enum { PUT_OFF_MS = 1000 };

// A process that was refused, and when it is tried again.
typedef struct {
    const Process *process;
    int64_t until_ms;
} Postponement;

typedef LIST(Postponement) Postponements;

typedef struct Wanted {
    Owner *owner; // pinned
    struct Wanted *prev, *next;
} Wanted;

static void release_postponements(void *postponements) {
    free(((Postponements *)postponements)->at);
}

static void release_wanted(void *state) {
    for (Wanted *wanted = *(Wanted **)state, *next; wanted; wanted = next) {
        next = wanted->next;
        free(wanted);
    }
}

static const AttachmentType POSTPONEMENTS = {sizeof(Postponements), release_postponements};
static const AttachmentType WANTED = {sizeof(Wanted *), release_wanted};
static const AttachmentType QUEUE = {sizeof(TimeQueue), time_queue_release};

static Wanted **wanted_of(Engine *engine) {
    return attachment_get(&engine->attachments, &WANTED);
}

static TimeQueue *queue_of(Engine *engine) {
    return attachment_get(&engine->attachments, &QUEUE);
}

static Postponement *find_postponement(const Owner *owner, const Process *process) {
    Postponements *all = attachment_find(&owner->attachments, &POSTPONEMENTS);
    for (size_t i = 0; all && i < all->count; i++) {
        if (all->at[i].process == process) {
            return &all->at[i];
        }
    }
    return NULL;
}

// A process may name a time that is too early, but an owner's own time never runs backwards.
static int64_t due_ms_of(Engine *engine, Owner *owner, const Process *process) {
    int64_t due_ms = process->due_ms(engine, owner);
    if (due_ms >= DUE_AFTER_A_CHANGE) {
        return due_ms;
    }
    const Postponement *put_off = find_postponement(owner, process);
    due_ms = MAX_OF(due_ms, owner->schedule.changed_at_ms);
    return put_off ? MAX_OF(due_ms, put_off->until_ms) : due_ms;
}

// The earliest process. Of two that are due together, the one listed first goes first.
static DueProcess find_earliest(Engine *engine, Owner *owner) {
    DueProcess first = {NULL, DUE_NEVER, DUE_NEVER};
    bool another_waits = false;
    int heeding = 0; // processes that have a time, and heed changes
    FEATURES_EACH (feature, FEATURES_WITH(engine, processes)) {
        for (const Process *const *each = (*feature)->processes; owner->inventory && *each;
             each++) {
            int64_t due_ms = due_ms_of(engine, owner, *each);
            heeding += (*each)->heeds_changes && due_ms < DUE_AFTER_A_CHANGE;
            if (due_ms == DUE_AFTER_A_CHANGE) {
                another_waits = true;
            } else if (due_ms < first.due_ms) {
                first = (DueProcess){*each, due_ms, first.due_ms - 1};
            } else {
                first.until_ms = MIN_OF(first.until_ms, due_ms);
            }
        }
    }
    bool first_heeds = first.process && first.process->heeds_changes;
    bool another_heeds = heeding > (first_heeds ? 1 : 0);
    // Any moment's work may be the change that the other waits for, or heeds.
    if (another_waits || another_heeds) {
        first.until_ms = first.due_ms;
    }
    return first;
}

static void add_to_queue(TimeQueue *queue, const Owner *owner) {
    time_queue_add(queue, (Timer){.due_ms = owner->schedule.due_ms, .kind = owner_kind(owner)},
                   cached_name(&owner->cached));
}

static void add_all_queued(Engine *engine, TimeQueue *queue) {
    MAP_EACH (entry, *cache_entries(engine)) {
        const Owner *owner = owner_of(map_value(entry));
        if (owner && owner->schedule.is_queued) {
            add_to_queue(queue, owner);
        }
    }
    // This walk is of the whole cache, so it must be as rare as that is large.
    queue->slack = map_count(cache_entries(engine));
}

static void set_due(Engine *engine, Owner *owner, int64_t due_ms) {
    Schedule *schedule = &owner->schedule;
    bool has_entry = schedule->is_queued && schedule->due_ms == due_ms;
    schedule->is_known = true;
    schedule->due_ms = due_ms;
    schedule->is_queued = due_ms != DUE_NEVER;
    if (has_entry || !schedule->is_queued) {
        return;
    }
    TimeQueue *queue = queue_of(engine);
    add_to_queue(queue, owner);
    if (time_queue_needs_refill(queue)) {
        time_queue_refill(queue, add_all_queued, engine);
    }
}

void schedule_update(Engine *engine, Owner *owner) {
    set_due(engine, owner, find_earliest(engine, owner).due_ms);
}

void schedule_update_all(Engine *engine) {
    MAP_EACH (entry, *cache_entries(engine)) {
        Owner *owner = owner_of(map_value(entry));
        if (owner && owner->schedule.is_known) {
            schedule_update(engine, owner);
        }
    }
}

void schedule_note_commit(Engine *engine, Owner *owner, int64_t at_ms) {
    owner->schedule.changed_at_ms = at_ms;
    schedule_update(engine, owner);
}

Reason owner_await_catching_up(Engine *engine, Waiter *waiter, Owner *owner) {
    REQUIRE(owner->cached.state == CACHED_READY);
    if (!owner->schedule.is_known) {
        schedule_update(engine, owner);
    }
    if (!owner_is_behind(engine, owner)) {
        return REASON_OK;
    }
    if (!owner->schedule.is_wanted) {
        owner->schedule.is_wanted = true;
        cache_pin(engine, &owner->cached);
        Wanted *wanted = NEW(Wanted);
        wanted->owner = owner;
        DL_APPEND(*wanted_of(engine), wanted);
    }
    return cache_await(engine, waiter, &owner->cached);
}

bool schedule_find_due(Engine *engine, Owner *owner, DueProcess *due) {
    *due = find_earliest(engine, owner);
    set_due(engine, owner, due->due_ms);
    due->until_ms = MIN_OF(due->until_ms, engine->clock.now_ms);
    return owner_is_behind(engine, owner);
}

void schedule_put_off(Engine *engine, Owner *owner, const Process *process) {
    if (find_postponement(owner, process) == NULL) {
        Postponements *all = attachment_get(&owner->attachments, &POSTPONEMENTS);
        LIST_ADD(*all, (Postponement){process});
    }
    find_postponement(owner, process)->until_ms = engine->clock.now_ms + PUT_OFF_MS;
    schedule_update(engine, owner);
}

Owner *schedule_take_in_use(Engine *engine) {
    for (Timer entry; time_queue_take(queue_of(engine), engine->clock.now_ms, &entry);) {
        Owner *owner = owner_find(engine, (OwnerName){entry.kind, slice_of(entry.name)});
        if (owner == NULL || !owner->schedule.is_queued || owner->schedule.due_ms != entry.due_ms) {
            continue;
        }
        // Whoever starts to use it gets it first, and so makes it catch up and queue again.
        owner->schedule.is_queued = false;
        if (cached_is_in_use(&owner->cached)) {
            return owner;
        }
    }
    return NULL;
}

Owner *schedule_first_wanted(Engine *engine) {
    const Wanted *first = *wanted_of(engine);
    return first ? first->owner : NULL;
}

static Wanted *take_first_wanted(Engine *engine) {
    Wanted **all = wanted_of(engine);
    Wanted *first = *all;
    REQUIRE(first != NULL);
    DL_DELETE(*all, first);
    return first;
}

void schedule_rotate_wanted(Engine *engine) {
    Wanted *first = take_first_wanted(engine);
    DL_APPEND(*wanted_of(engine), first);
}

void schedule_finish_wanted(Engine *engine) {
    Wanted *first = take_first_wanted(engine);
    Owner *owner = first->owner;
    free(first);
    owner->schedule.is_wanted = false;
    cache_wake_waiters(engine, &owner->cached);
    cache_unpin(engine, &owner->cached);
}
