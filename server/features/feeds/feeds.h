// Feeds: what a host without connections, such as the HTTP API, can have pushed to it. A feed is a
// link of the host's. Its first message is an `answer`, perhaps with a `detail`, and after a
// refusal the link is closed. As for any link, a message leaves only once what it shows is saved.
#ifndef COFFER_FEEDS_H
#define COFFER_FEEDS_H

#include "common/context.h"
#include "dispatch/formatter.h"
#include "proto/ticket.h"

typedef enum {
    FEED_EVENTS,    // each message is an `event`
    FEED_LEDGER,    // a `record` of this world's, with its moves
    FEED_INVENTORY, // the sections of a whole inventory: first as it is, and then after changes
} FeedKind;

enum { FEED_FROM_NOW = -1 };

typedef struct {
    FeedKind kind;
    int64_t after;   // the number of the last event or record that was heard, or FEED_FROM_NOW
    Slice consumer;  // of events; may be empty
    OwnerName owner; // whose inventory; for the ledger, whose records, or no name for all
    Formatter *format;
} FeedWanted;

extern const Feature FEEDS_FEATURE;

// The host has checked the ticket's signature and time. All arguments are copied.
void feed_open(Engine *engine, LinkId link, const Claims *claims, FeedWanted wanted);
// For a link that is gone. It need not be a feed's.
void feed_close(Engine *engine, LinkId link);

#endif
