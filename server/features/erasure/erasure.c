#include "erasure/erasure.h"

#include "dispatch/handling.h"
#include "documents/commits.h"
#include "erasure/bindings.h"
#include "erasure/pending.h"

#include <inttypes.h>

// On the engine: the erasure that is being committed, if its name has a size.
static const AttachmentType COMMITTING = {sizeof(Erasure)};

static Reason scan_counters(Request *request) {
    StoreJob *job = world_scan_counters();
    buffer_put(&job->input, (uint64_t)request->engine->now.steady_us, 8);
    return request_scan(request, job);
}

// While this node holds the player and their mailbox, no other world adds to what it has of them.
// So counters that were read in that time part the player from the next of that name.
static Reason await_other_worlds(Request *request, const Owner *player, const Owner *mailbox) {
    const StoreJob *scan = request_finished_scan(request);
    int64_t held_since_us = MAX_OF(player->cached.state_since_us, mailbox->cached.state_since_us);
    if (scan == NULL || cell_number(buffer_slice(&scan->input)) < held_since_us) {
        return scan_counters(request);
    }
    return request_check_counters(request);
}

static void note_for_other_worlds(Request *request, Erasure erasure) {
    Reader worlds = reader_of(buffer_slice(&request_finished_scan(request)->cells));
    for (Counters counters; world_next_counters(&worlds, &erasure.world, &counters);) {
        if (erasure.world != request->engine->settings.world_number) {
            erasure_set_counters(&erasure, &counters);
            erasure.last[BY_RECORD_HEARD] = 0;
            erasure_put(commits_patches(request->engine), &erasure);
        }
    }
}

static void begin_notes(Request *request, const Effect *effect) {
    Engine *engine = request->engine;
    Slice name = cached_name(&effect->owner->cached);
    Erasure *erasure = attachment_get(&engine->attachments, &COMMITTING);
    *erasure = (Erasure){.last = {[BY_GENERATION] = effect->owner->generation, [BY_BALANCE] = 1}};
    snprintf(erasure->number, sizeof erasure->number, "%" PRId64,
             engine->world->counters.transactions);
    erasure_set_name(erasure, name);
    erasure->keeps_bindings = slice_is(name, effect->owner->inventory->own_name);
    if (engine->settings.world) {
        note_for_other_worlds(request, *erasure);
    }
    pending_expect(engine, name);
}

// Only now has the erasure's own record a number.
static void note_for_own_world(Engine *engine, const Committed *committed) {
    (void)committed;
    Erasure *erasure = attachment_find(&engine->attachments, &COMMITTING);
    if (erasure && erasure->name_size) {
        erasure->world = engine->settings.world_number;
        erasure_set_counters(erasure, &engine->world->counters);
        erasure_put(commits_patches(engine), erasure);
        pending_hear_of(engine, erasure);
        erasure->name_size = 0;
    }
}

Reason erasure_note_later(Request *request, Owner *player, const Owner *mailbox) {
    if (request->engine->settings.world) {
        Reason reason = await_other_worlds(request, player, mailbox);
        if (reason) {
            return reason;
        }
    }
    return request_later(request, (Effect){begin_notes, player});
}

static bool is_saved_note_sound(Slice key, Slice cells) {
    return erasure_read(key, cells, &(Erasure){0});
}

static bool changes_a_chest(const Request *request) {
    bool changes = false;
    LIST_EACH (i, request->txn->writes) {
        changes |= request->txn->writes.at[i].ref.container->inventory->kind == OWNER_CHEST;
    }
    const Owners *staged = transaction_staged_owners(request->engine);
    LIST_EACH (i, *staged) {
        changes |= owner_kind(staged->at[i]) == OWNER_CHEST;
    }
    return changes;
}

// Without the notes, a name that a chest gains would later be taken for an erased player's.
static Reason await_notes_for_chests(Request *request) {
    if (pending_has_read(request->engine) || request->actor->role == ACTOR_SERVER ||
        !changes_a_chest(request)) {
        return REASON_OK;
    }
    return pending_await_first_read(request->engine, request_waiter(request));
}

const Feature ERASURE_FEATURE = {
    .documents = (const DocumentKind[]){{ERASURE_PREFIX, is_saved_note_sound}, {0}},
    .gauges = (const Gauge[]){{"pending_erasures",
                               "Erased players of whom this world may still keep something.",
                               pending_count},
                              {0}},
    .owner_cells = LATER_BINDING_CELLS,
    .tick = pending_tick,
    .before_save = pending_read_at_start,
    .check_request = await_notes_for_chests,
    .slots_changed = bindings_note_slots,
    .owner_changed = bindings_note_mark,
    .chest_wanted = bindings_prepare_chest,
    .committed = note_for_own_world,
};
