// Admits feeds, and ends them with the engine. Each kind has a file of its own.
#include "feeds/feeds.h"

#include "access/access.h"
#include "feeds/event_feed.h"
#include "feeds/inventory_feed.h"
#include "feeds/ledger_feed.h"
#include "feeds/ledger_tail.h"
#include "feeds/pacing.h"

static int64_t count_feeds(const Engine *engine) {
    const Feeds *feeds = feeds_find(engine);
    return feeds ? (int64_t)map_count(&feeds->by_link) : 0;
}

static int64_t count_feeds_of_staff(const Engine *engine) {
    int64_t count = 0;
    MAP_EACH (entry, feeds_find(engine)->by_link) {
        count += ((const Feed *)map_value(entry))->actor.role != ACTOR_GAME;
    }
    return count;
}

// The counts include this feed.
static Reason check_limits(Request *request, Feed *feed) {
    enum { FEEDS_OF_STAFF_MAX = FEEDS_MAX - FEEDS_KEPT_FOR_GAME };
    if (feed->subscriber->feeds > FEEDS_OF_A_NAME_MAX) {
        return request_limit(request, "streams of one name", FEEDS_OF_A_NAME_MAX);
    }
    if (count_feeds(feed->engine) > FEEDS_MAX) {
        return request_limit(request, "streams", FEEDS_MAX);
    }
    if (count_feeds_of_staff(feed->engine) > FEEDS_OF_STAFF_MAX) {
        return request_limit(request, "streams of support and viewers", FEEDS_OF_STAFF_MAX);
    }
    return REASON_OK;
}

static Reason check_admission(const Feed *feed) {
    EngineState state = feed->engine->state;
    if (state == ENGINE_STOPPING || state == ENGINE_STOPPED) {
        return REASON_SHUTTING_DOWN;
    }
    if (state != ENGINE_SERVING) {
        return REASON_STORE_FAILED;
    }
    return access_check_request(&feed->actor, feed->type->like_request);
}

void feed_open(Engine *engine, LinkId link, const Claims *claims, FeedWanted wanted) {
    static const FeedType *const TYPES[] = {[FEED_EVENTS] = &EVENT_FEED,
                                            [FEED_LEDGER] = &LEDGER_FEED,
                                            [FEED_INVENTORY] = &INVENTORY_FEED};
    REQUIRE(wanted.kind < COUNT_OF(TYPES));
    const FeedType *type = TYPES[wanted.kind];
    Feed *feed = feed_create(engine, type, link, claims, wanted.format);
    Reason reason = check_admission(feed);
    if (reason) {
        feed_end(feed, reason, (Slice){0});
    } else if (feed_check(feed, check_limits) == REASON_OK) {
        type->start(feed, wanted);
    }
}

void feed_close(Engine *engine, LinkId link) {
    const Feeds *feeds = feeds_find(engine);
    Feed *feed = feeds ? map_get(&feeds->by_link, MAP_KEY(link)) : NULL;
    if (feed) {
        feed_lose(feed);
    }
}

// An engine that stops saves once more, and these closes leave with that commit.
static void before_save(Engine *engine) {
    if (count_feeds(engine) == 0) {
        return;
    }
    if (engine->state == ENGINE_STOPPING) {
        MAP_EACH (entry, feeds_find(engine)->by_link) {
            feed_end(map_value(entry), REASON_SHUTTING_DOWN, (Slice){0});
        }
    }
    inventory_feeds_note_patches(engine);
    ledger_tail_note_patches(engine);
}

static void tick(Engine *engine) {
    pacing_tick(engine);
    ledger_tail_trim(engine);
}

const Feature FEEDS_FEATURE = {
    .gauges = (const Gauge[]){{"streams", "Open streams of the HTTP API.", count_feeds}, {0}},
    .tick = tick,
    .before_save = before_save,
    .before_reload = inventory_feeds_mark_all,
    .owner_leaving = inventory_feeds_dismiss,
    .all_rights_changed = inventory_feeds_mark_all,
    .notice_arrived = inventory_feeds_note_mail,
};
