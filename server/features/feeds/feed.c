#include "feeds/feed.h"

#include "documents/commits.h"
#include "documents/holds.h"
#include "feeds/pacing.h"

#include <utlist.h>

static void destroy(Feeds *feeds, Feed *feed) {
    REQUIRE(feeds->in_turn != NULL);
    DL_DELETE(feeds->in_turn, feed);
    if (feed->type->release) {
        feed->type->release(feed);
    }
    free(feed);
}

static void release_feeds(void *state) {
    Feeds *feeds = state;
    for (Feed *feed = feeds->in_turn, *next = NULL; feed; feed = next) {
        next = feed->next;
        destroy(feeds, feed);
    }
    map_clear(&feeds->by_link, NULL);
    map_clear(&feeds->subscribers, free);
}

static const AttachmentType FEEDS = {sizeof(Feeds), release_feeds};

Feeds *feeds_find(const Engine *engine) {
    return attachment_find(&engine->attachments, &FEEDS);
}

static Subscriber *subscriber_of(Feeds *feeds, const Claims *claims) {
    Buffer key = {0};
    buffer_printf(&key, "%s/%s", role_name(claims->role), claims->name);
    Subscriber *subscriber = map_get(&feeds->subscribers, buffer_slice(&key));
    if (subscriber == NULL) {
        subscriber = NEW(Subscriber);
        subscriber->credit_ns = PACING_CREDIT_NS_MAX;
        map_put(&feeds->subscribers, buffer_slice(&key), subscriber);
    }
    buffer_free(&key);
    return subscriber;
}

Feed *feed_create(Engine *engine, const FeedType *type, LinkId link, const Claims *claims,
                  Formatter *format) {
    REQUIRE(type->size >= sizeof(Feed) && format != NULL);
    Feeds *feeds = feeds_find(engine);
    if (feeds == NULL) {
        feeds = attachment_add(&engine->attachments, &FEEDS);
    }
    REQUIRE(map_get(&feeds->by_link, MAP_KEY(link)) == NULL);
    Feed *feed = alloc_zeroed(1, type->size);
    *feed = (Feed){type, engine, link, format, *claims, .read_at_us = engine->now.steady_us};
    feed->actor =
        (Actor){feed->claims.name, actor_role_of(claims->role), .waiter = {feed, type->wake}};
    feed->subscriber = subscriber_of(feeds, claims);
    feed->subscriber->feeds++;
    map_put(&feeds->by_link, MAP_KEY(link), feed);
    DL_APPEND(feeds->in_turn, feed);
    return feed;
}

void feeds_free_ended(Feeds *feeds) {
    for (Feed *feed = feeds->in_turn, *next = NULL; feed; feed = next) {
        next = feed->next;
        if (feed->is_ended) {
            destroy(feeds, feed);
        }
    }
}

void feed_send(Feed *feed, Slice sections) {
    // A formatter's text takes longer to write than the wire's bytes, which the output counts.
    enum { STEPS_OF_A_MESSAGE = 20, BYTES_IN_A_STEP = 8 };
    REQUIRE(feed->is_answered && !feed->is_ended);
    Engine *engine = feed->engine;
    Buffer *messages = commits_messages(engine);
    size_t start = messages->size;
    feed->format(engine->catalog, sections, messages);
    size_t size = messages->size - start;
    REQUIRE(size > 0); // an output without bytes is a close
    commits_add_output(engine, (Output){feed->link, size, REASON_OK, -1});
    work_count_steps(&engine->work, STEPS_OF_A_MESSAGE + (int64_t)size / BYTES_IN_A_STEP);
    feed->bytes_sent += (int64_t)size;
}

static void answer(Feed *feed, Reason reason, int64_t value, Slice detail) {
    REQUIRE(!feed->is_answered);
    feed->is_answered = true;
    Buffer sections = {0};
    WIRE_PUT(&sections, ANSWER, answer, 1, reason, .value = value);
    if (detail.size) {
        WIRE_PUT(&sections, DETAIL, detail, .text = detail);
    }
    feed_send(feed, buffer_slice(&sections));
    buffer_free(&sections);
}

void feed_accept(Feed *feed, int64_t value) {
    answer(feed, REASON_OK, value, (Slice){0});
}

void feed_lose(Feed *feed) {
    REQUIRE(!feed->is_ended);
    feed->is_ended = true;
    if (feed->type->stop) {
        feed->type->stop(feed);
    }
    waiter_cancel(feed->engine, &feed->actor.waiter);
    feed->subscriber->feeds--;
    map_remove(&feeds_find(feed->engine)->by_link, MAP_KEY(feed->link));
}

void feed_end(Feed *feed, Reason reason, Slice detail) {
    REQUIRE(reason != REASON_OK && reason != STILL_WAITING);
    if (!feed->is_answered) {
        answer(feed, reason, 0, detail);
    }
    commits_add_output(feed->engine, (Output){feed->link, 0, reason, -1});
    feed_lose(feed);
}

Reason feed_check(Feed *feed, Reason (*check)(Request *request, Feed *feed)) {
    Request request;
    request_init(&request, feed->engine, &feed->actor);
    Reason reason = check(&request, feed);
    if (reason == REASON_HELD_ELSEWHERE) {
        buffer_append(&request.detail, holds_refusing_world(feed->engine));
    }
    if (reason && reason != STILL_WAITING) {
        feed_end(feed, reason, buffer_slice(&request.detail));
    }
    request_free(&request);
    return reason;
}

int64_t feed_backlog(Feed *feed) {
    const Engine *engine = feed->engine;
    int64_t delivered = (int64_t)engine->host.delivered(engine->host.context, feed->link);
    int64_t backlog = feed->bytes_sent - delivered;
    if (delivered != feed->bytes_read || backlog <= feed->type->backlog_bytes) {
        feed->read_at_us = engine->now.steady_us;
    }
    feed->bytes_read = delivered;
    return backlog;
}
