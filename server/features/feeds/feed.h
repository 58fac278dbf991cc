// What all kinds of feed have in common: a link, a reader, and the ways to answer, send and end.
#ifndef COFFER_FEED_H
#define COFFER_FEED_H

#include "dispatch/request.h"
#include "feeds/feeds.h"

enum {
    FEEDS_MAX = 256,
    FEEDS_KEPT_FOR_GAME = 64, // of those
    FEEDS_OF_A_NAME_MAX = 32,
    FEED_UNREAD_MS_MAX = 60000, // for which one that is behind may read nothing
};

typedef struct Feed Feed;

// A kind of feed, whose struct starts with a Feed.
typedef struct {
    size_t size;
    int like_request;      // whoever may ask for that type of request may have the feed
    int64_t backlog_bytes; // with more unread, it gets no turn
    // Answers, refuses, or leaves that for later. It must be quick, since it waits for no turn.
    void (*start)(Feed *feed, FeedWanted wanted);
    void (*wake)(void *feed); // for its waiter
    // Does a small part of what there is to do, such as one message. False if there was nothing.
    bool (*step)(Feed *feed);
    void (*stop)(Feed *feed);    // lets go of all that it holds in the engine; may be NULL
    void (*release)(Feed *feed); // frees its own memory, and touches nothing else; may be NULL
} FeedType;

// The feeds of all tickets with one role and name.
typedef struct {
    size_t feeds;
    int64_t credit_ns; // of the loop's work; see pacing.h
    uint64_t round;    // in which it last had a turn
} Subscriber;

struct Feed {
    const FeedType *type;
    Engine *engine;
    LinkId link;
    Formatter *format;
    Claims claims;
    Actor actor;
    Subscriber *subscriber;
    bool is_answered;
    bool is_ended; // it is freed at the next tick
    int64_t bytes_sent;
    int64_t bytes_read;
    int64_t read_at_us;       // when it last read on, or was not behind
    struct Feed *prev, *next; // in turn
};

typedef struct {
    Map by_link;     // those that are open
    Map subscribers; // until they have no feed and no debt
    Feed *in_turn;   // with the ended ones; the next to be served is first
    int64_t paced_at_us;
    uint64_t round;
} Feeds;

// NULL until the first feed is made.
Feeds *feeds_find(const Engine *engine);

// It is open, and counts against the limits, which the caller has to check.
Feed *feed_create(Engine *engine, const FeedType *type, LinkId link, const Claims *claims,
                  Formatter *format);
void feeds_free_ended(Feeds *feeds);

// Its first message.
void feed_accept(Feed *feed, int64_t value);
void feed_send(Feed *feed, Slice sections);
// Closes its link. If it has no answer yet, it is refused first, with the detail unless that is
// empty.
void feed_end(Feed *feed, Reason reason, Slice detail);
// For one whose link has gone.
void feed_lose(Feed *feed);
// Runs a handler's kind of check as the feed's actor, and ends the feed if that refuses.
Reason feed_check(Feed *feed, Reason (*check)(Request *request, Feed *feed));

// The bytes that its reader has yet to take.
int64_t feed_backlog(Feed *feed);

#endif
