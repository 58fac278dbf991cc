#include "replication/replication.h"

#include "replication/events.h"
#include "replication/following.h"
#include "replication/narrowing.h"
#include "replication/news.h"
#include "replication/publish.h"
#include "replication/recent.h"
#include "replication/recheck.h"
#include "replication/views.h"
#include "replication/watching.h"
#include "transaction/transaction.h"

static void note_changed_slots(Engine *engine, const Committed *committed) {
    (void)engine;
    for (size_t i = 0; i < committed->slot_count; i++) {
        recent_note(committed->slots[i]);
    }
    views_note_slots(committed->slots, committed->slot_count);
}

static void mark_owner(Engine *engine, Owner *owner) {
    (void)engine;
    replica_mark_owner(owner);
}

static void note_replacement(Engine *engine, Owner *owner) {
    (void)engine;
    recent_forget(owner);
    // A reload is no commit, and the next one may change only what a view hides.
    if (owner->staged.replacement) {
        views_note_replaced(owner);
    }
}

static void dismiss_audience(Engine *engine, Owner *owner, Reason reason) {
    (void)engine;
    viewers_dismiss(owner, reason);
    watchers_dismiss(owner, reason);
    followers_dismiss(owner, reason);
}

static void forget_visible_parts(Engine *engine) {
    MAP_EACH (entry, *connections_all(engine)) {
        watches_forget_visible(map_value(entry));
    }
}

static void end_subscriptions(Connection *connection, Reason reason) {
    replica_of(connection)->merged.answers.size = 0;
    views_close_all(connection, reason);
    if (connection->actor.player) {
        news_tell(connection, NEWS_LEFT, NULL, reason);
    }
    watches_detach(connection);
    follows_end_all(connection);
    news_stop_listening(connection);
}

static void tick(Engine *engine) {
    consumers_report(engine);
    events_delete_unwanted(engine); // since readers go on, and leave, without a request
    if (events_are_being_erased(engine)) {
        world_save_counters(engine); // so that there is a commit
    }
}

const Feature REPLICATION_LAYER = {
    .documents = (const DocumentKind[]){{EVENT_PREFIX, event_is_sound}, {0}},
    .owner_cells = SHOWN_CELLS,
    .lists = (const WorldList *const[]){&CONSUMERS_LIST, &LOSSY_CONSUMERS_LIST, &EVENT_GAPS_LIST,
                                        &EVENT_ERASURE_LIST, NULL},
    .tick = tick,
    .before_save = events_erase_some,
    .before_reload = forget_visible_parts,
    .slots_changed = note_changed_slots,
    .owner_changed = mark_owner,
    .inventory_replaced = note_replacement,
    .owner_leaving = dismiss_audience,
    .all_rights_changed = recheck_all_rights,
    .before_send = publish_merged,
    .disconnected = end_subscriptions,
};
