#include "feeds/pacing.h"

#include "sessions/tickets.h"

#include <utlist.h>

enum {
    TURN_NS = 1000000,
    PAUSE_US = ENGINE_TICK_MS * 1000 / 2, // with a crowd, ticks come much faster
};

void pacing_charge(Feed *feed, int64_t since_ns) {
    feed->subscriber->credit_ns -= work_ns(&feed->engine->work) - since_ns;
}

// Gives an equal part to each that lacks any. Returns what is left.
static int64_t share_credit(Feeds *feeds, int64_t credit_ns) {
    int64_t lacking = 0;
    MAP_EACH (entry, feeds->subscribers) {
        lacking += ((const Subscriber *)map_value(entry))->credit_ns < PACING_CREDIT_NS_MAX;
    }
    int64_t part_ns = credit_ns / MAX_OF(lacking, 1);
    MAP_EACH (entry, feeds->subscribers) {
        Subscriber *subscriber = map_value(entry);
        int64_t given_ns = MIN_OF(part_ns, PACING_CREDIT_NS_MAX - subscriber->credit_ns);
        subscriber->credit_ns += given_ns;
        credit_ns -= given_ns;
    }
    return credit_ns;
}

static void give_credit(Feeds *feeds, int64_t elapsed_us) {
    // The second time, what those with little to do have left goes to the others.
    share_credit(feeds, share_credit(feeds, elapsed_us * (1000 / PACING_SHARE)));
    MAP_EACH (entry, feeds->subscribers) {
        const Subscriber *subscriber = map_value(entry);
        if (subscriber->feeds == 0 && subscriber->credit_ns == PACING_CREDIT_NS_MAX) {
            free(map_remove(&feeds->subscribers, map_key(entry)));
        }
    }
}

static bool is_behind(Feed *feed) {
    return feed_backlog(feed) > feed->type->backlog_bytes;
}

static void check_time(Feed *feed) {
    Now now = feed->engine->now;
    Reason reason = tickets_check_time(&feed->claims, now.unix_ms);
    if (reason) {
        feed_end(feed, reason, (Slice){0});
    } else if (is_behind(feed) &&
               now.steady_us - feed->read_at_us > FEED_UNREAD_MS_MAX * INT64_C(1000)) {
        feed_end(feed, REASON_NOT_READING, (Slice){0});
    }
}

// Returns whether it did anything.
static bool take_turn(Feed *feed) {
    const Work *work = &feed->engine->work;
    int64_t began_ns = work_ns(work);
    int64_t until_ns = began_ns + MIN_OF(TURN_NS, feed->subscriber->credit_ns);
    bool has_worked = false;
    while (!feed->is_ended && feed->actor.waiter.ticket == 0 && work_ns(work) < until_ns &&
           !is_behind(feed) && feed->type->step(feed)) {
        work_count_steps(&feed->engine->work, 1); // so that every turn ends
        has_worked = true;
    }
    pacing_charge(feed, began_ns);
    return has_worked;
}

// Gives each subscriber one turn, for the first of its feeds that has use for it. That one goes to
// the back of the line. Returns whether another round should follow.
static bool serve_round(const Engine *engine, Feeds *feeds, int64_t until_ns) {
    bool has_worked = false;
    feeds->round++;
    for (Feed *feed = feeds->in_turn, *next = NULL; feed; feed = next) {
        next = feed->next;
        if (work_ns(&engine->work) >= until_ns) {
            return false;
        }
        if (!feed->is_ended && feed->subscriber->round != feeds->round && take_turn(feed)) {
            feed->subscriber->round = feeds->round;
            DL_DELETE(feeds->in_turn, feed);
            DL_APPEND(feeds->in_turn, feed);
            has_worked = true;
        }
    }
    return has_worked;
}

void pacing_tick(Engine *engine) {
    Feeds *feeds = feeds_find(engine);
    if (feeds == NULL || engine->now.steady_us - feeds->paced_at_us < PAUSE_US) {
        return;
    }
    MAP_EACH (entry, feeds->by_link) {
        check_time(map_value(entry));
    }
    feeds_free_ended(feeds);
    give_credit(feeds, engine->now.steady_us - feeds->paced_at_us);
    feeds->paced_at_us = engine->now.steady_us;
    int64_t until_ns = work_ns(&engine->work) + PACING_CREDIT_NS_MAX;
    while (serve_round(engine, feeds, until_ns)) {
    }
}
