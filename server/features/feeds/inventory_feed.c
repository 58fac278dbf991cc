#include "feeds/inventory_feed.h"

#include "access/rights.h"
#include "dispatch/handling.h"
#include "documents/commits.h"
#include "formats/snapshot.h"
#include "replication/recheck.h"
#include "sessions/players.h"

// An owner with feeds. Its mailbox counts as part of it.
typedef struct {
    size_t feeds;
    int64_t version; // rises with each change
} Shown;

typedef struct {
    Map players; // of Shown, by name
    Map chests;
} AllShown;

static void release_shown(void *state) {
    AllShown *all = state;
    map_clear(&all->players, free);
    map_clear(&all->chests, free);
}

static const AttachmentType ALL_SHOWN = {sizeof(AllShown), release_shown};

typedef struct {
    Feed feed;
    int64_t kind;
    char name[NAME_BYTES_MAX + 1];
    Owner *owner; // pinned; NULL until it is loaded
    Shown *shown;

    // As of the last snapshot.
    int64_t version;
    bool is_online;
    int64_t right_ends_at_ms; // the next
    int64_t clock_ahead_ms;   // of the steady clock
} InventoryFeed;

static Map *shown_of_kind(AllShown *all, int64_t kind) {
    return kind == OWNER_CHEST ? &all->chests : &all->players;
}

static Reason attach(Request *request, Feed *feed) {
    InventoryFeed *self = (InventoryFeed *)feed;
    OwnerName name = {self->kind, slice_of(self->name)};
    Owner *owner = NULL;
    Reason reason = request_existing(request, name, VERB_VIEW, &owner);
    if (reason) {
        return reason;
    }
    Map *by_name = shown_of_kind(attachment_get(&feed->engine->attachments, &ALL_SHOWN), name.kind);
    self->shown = map_get(by_name, name.name);
    if (self->shown == NULL) {
        self->shown = NEW(Shown);
        map_put(by_name, name.name, self->shown);
    }
    self->shown->feeds++;
    self->version = -1;
    self->owner = owner;
    cache_pin(feed->engine, &owner->cached);
    feed_accept(feed, 0);
    return REASON_OK;
}

static void wake(void *feed) {
    feed_check(feed, attach);
}

static void start(Feed *feed, FeedWanted wanted) {
    InventoryFeed *self = (InventoryFeed *)feed;
    if (!is_name(wanted.owner.name) ||
        (wanted.owner.kind != OWNER_PLAYER && wanted.owner.kind != OWNER_CHEST)) {
        feed_end(feed, REASON_BAD_NAME, slice_of("a player or a chest must be named"));
        return;
    }
    self->kind = wanted.owner.kind;
    slice_copy_text(wanted.owner.name, self->name, sizeof self->name);
    wake(feed);
}

static void stop(Feed *feed) {
    InventoryFeed *self = (InventoryFeed *)feed;
    if (self->owner == NULL) {
        return;
    }
    if (--self->shown->feeds == 0) {
        AllShown *all = attachment_get(&feed->engine->attachments, &ALL_SHOWN);
        free(map_remove(shown_of_kind(all, self->kind), slice_of(self->name)));
    }
    cache_unpin(feed->engine, &self->owner->cached);
}

// Nothing is saved when a right runs out, so the feed has to know when that will be.
static int64_t next_end_of_a_right(Engine *engine, const Owner *owner) {
    int64_t next_ms = INT64_MAX;
    MAP_EACH (entry, *rights_of(owner)) {
        int64_t ends_at_ms = right_ends_at(engine, owner, map_key(entry));
        if (ends_at_ms > engine->clock.now_ms) {
            next_ms = MIN_OF(next_ms, ends_at_ms);
        }
    }
    work_count_steps(&engine->work, (int64_t)map_count(rights_of(owner)));
    return next_ms;
}

// A reader counts on by itself from the clock that came with the last snapshot.
static bool has_clock_jumped(const InventoryFeed *self) {
    enum { JUMP_MS_MIN = 1000 };
    return self->feed.engine->clock.ahead_of_steady_ms - self->clock_ahead_ms >= JUMP_MS_MIN;
}

static bool step(Feed *feed) {
    InventoryFeed *self = (InventoryFeed *)feed;
    Engine *engine = feed->engine;
    bool is_online = player_connection(self->owner) != NULL;
    if (self->version == self->shown->version && self->is_online == is_online &&
        engine->clock.now_ms < self->right_ends_at_ms && !has_clock_jumped(self)) {
        return false;
    }
    self->version = self->shown->version;
    self->is_online = is_online;
    self->right_ends_at_ms = next_end_of_a_right(engine, self->owner);
    self->clock_ahead_ms = engine->clock.ahead_of_steady_ms;

    Buffer sections = {0};
    recheck_banks(engine, self->owner);
    snapshot_put_inventory(&sections, OWN_INVENTORY, self->owner->inventory);
    FEATURES_CALL(engine, put_with_inventory, self->owner, &sections);
    WIRE_PUT(&sections, CLOCK, clock, .now_ms = engine->clock.now_ms);
    feed_send(feed, buffer_slice(&sections));
    buffer_free(&sections);
    return true;
}

// Little may be unread, since it is out of date by the time that a slow reader gets to it.
const FeedType INVENTORY_FEED = {
    .size = sizeof(InventoryFeed),
    .like_request = SECTION_INSPECT,
    .backlog_bytes = 16 * 1024,
    .start = start,
    .wake = wake,
    .step = step,
    .stop = stop,
};

// NULL while there is no such feed.
static AllShown *find_shown(const Engine *engine) {
    AllShown *all = attachment_find(&engine->attachments, &ALL_SHOWN);
    return all && map_count(&all->players) + map_count(&all->chests) ? all : NULL;
}

static void mark(AllShown *all, OwnerName name) {
    Shown *shown = map_get(shown_of_kind(all, name.kind), name.name);
    if (shown) {
        shown->version++;
    }
}

void inventory_feeds_note_patches(Engine *engine) {
    AllShown *all = find_shown(engine);
    Reader patches = reader_of(buffer_slice(&commits_patches(engine)->bytes));
    for (Patch patch; all && patch_next(&patches, &patch);) {
        OwnerName name;
        if (owner_of_key(patch.key, &name)) {
            mark(all, name);
        }
    }
}

void inventory_feeds_note_mail(Engine *engine, Slice player, Slice sender) {
    (void)sender;
    AllShown *all = find_shown(engine);
    if (all) {
        mark(all, player_named(player));
    }
}

static InventoryFeed *as_inventory_feed(Feed *feed) {
    return feed->type == &INVENTORY_FEED ? (InventoryFeed *)feed : NULL;
}

void inventory_feeds_mark_all(Engine *engine) {
    if (find_shown(engine) == NULL) {
        return;
    }
    MAP_EACH (entry, feeds_find(engine)->by_link) {
        InventoryFeed *feed = as_inventory_feed(map_value(entry));
        if (feed) {
            feed->version = -1;
        }
    }
}

void inventory_feeds_dismiss(Engine *engine, Owner *owner, Reason reason) {
    AllShown *all = find_shown(engine);
    if (all == NULL ||
        !map_get(shown_of_kind(all, owner_kind(owner)), cached_name(&owner->cached))) {
        return;
    }
    MAP_EACH (entry, feeds_find(engine)->by_link) {
        InventoryFeed *feed = as_inventory_feed(map_value(entry));
        if (feed && feed->owner == owner) {
            feed_end(&feed->feed, reason == REASON_NO_SUCH_PLAYER ? REASON_ERASED : reason,
                     (Slice){0});
        }
    }
}
