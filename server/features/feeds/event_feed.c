#include "feeds/event_feed.h"

#include "access/access.h"
#include "replication/events.h"

#include <inttypes.h>

typedef struct {
    Feed feed;
    Slice consumer; // only while it starts
    EventReader reader;
    bool is_reading;
} EventFeed;

static Reason check_consumer(Request *request, Feed *feed) {
    Slice consumer = ((EventFeed *)feed)->consumer;
    Reason reason = access_check_request(&feed->actor, SECTION_CONFIRM);
    if (reason) {
        return request_refuse(request, reason, "only the game may name a consumer");
    }
    if (!is_name(consumer)) {
        return REASON_BAD_NAME;
    }
    if (!consumers_have_room(feed->engine, consumer)) {
        return request_limit(request, "consumers of events", CONSUMERS_MAX);
    }
    return REASON_OK;
}

static Reason check_start(Request *request, Feed *feed) {
    const EventFeed *self = (EventFeed *)feed;
    const World *world = feed->engine->world;
    int64_t after = self->reader.after;
    if (after < 0 || !event_has_happened(world, after)) {
        return request_refuse(request, REASON_EVENTS_GONE, "there has been no event %" PRId64,
                              after);
    }
    int64_t gone = self->consumer.size ? consumer_confirmed(feed->engine, self->consumer)
                                       : world->counters.deleted_events;
    if (event_after(world, after) <= gone) {
        return request_refuse(request, REASON_EVENTS_GONE,
                              "the events up to %" PRId64 " are confirmed or gone", gone);
    }
    return REASON_OK;
}

static void start(Feed *feed, FeedWanted wanted) {
    EventFeed *self = (EventFeed *)feed;
    Engine *engine = feed->engine;
    self->consumer = wanted.consumer;
    if (wanted.consumer.size && feed_check(feed, check_consumer)) {
        return;
    }
    self->reader.after = wanted.after;
    if (wanted.after == FEED_FROM_NOW) {
        self->reader.after = wanted.consumer.size ? consumer_confirmed(engine, wanted.consumer)
                                                  : events_last(engine->world);
    } else if (feed_check(feed, check_start)) {
        return;
    }
    if (wanted.consumer.size) {
        consumer_make(engine, wanted.consumer);
    }
    self->consumer = (Slice){0};
    event_readers_add(engine, &self->reader);
    self->is_reading = true;
    feed_accept(feed, self->reader.after);
}

static void stop(Feed *feed) {
    EventFeed *self = (EventFeed *)feed;
    if (self->is_reading) {
        event_readers_remove(feed->engine, &self->reader);
    }
}

static bool step(Feed *feed) {
    enum { STEPS_OF_A_LOAD = 20 };
    EventFeed *self = (EventFeed *)feed;
    Engine *engine = feed->engine;
    int64_t next = event_after(engine->world, self->reader.after);
    if (next > engine->world->counters.events) {
        return false;
    }
    if (next <= engine->world->counters.deleted_events) {
        feed_end(feed, REASON_EVENTS_GONE, (Slice){0});
        return true;
    }
    Buffer section = {0};
    size_t cached = map_count(cache_entries(engine));
    Reason reason = events_put_for_reader(engine, &feed->actor.waiter, next, &section);
    work_count_steps(&engine->work,
                     STEPS_OF_A_LOAD * (int64_t)(map_count(cache_entries(engine)) - cached));
    if (reason == REASON_OK) {
        self->reader.after = next;
        feed_send(feed, buffer_slice(&section));
    } else if (reason != STILL_WAITING) {
        feed_end(feed, REASON_LOAD_FAILED, (Slice){0});
    }
    buffer_free(&section);
    return true;
}

// Only now can it learn that the load has failed. The events after this one wait for a turn.
static void wake(void *feed) {
    step(feed);
}

const FeedType EVENT_FEED = {
    .size = sizeof(EventFeed),
    .like_request = SECTION_HISTORY, // since `listen` itself is only for a connection
    .backlog_bytes = BACKLOG_BYTES_BEHIND,
    .start = start,
    .wake = wake,
    .step = step,
    .stop = stop,
};
