// The events that the game has yet to poll. Each owns what it points to.
#ifndef COFFER_EVENTS_H
#define COFFER_EVENTS_H

#include "core/listing.h"

typedef struct QueuedEvent {
    CofferEvent shown;
    char container[NAME_BYTES_MAX + 1];
    char *text;
    char *player;
    char *chest;
    char *bytes;
    Listing listing;
    Stack stack;
    Inventory *inspected;
    Catalog *retired;
    struct QueuedEvent *next;
} QueuedEvent;

typedef struct {
    QueuedEvent *first;
    QueuedEvent *last;
    QueuedEvent *polled; // the game is still looking at it
} Events;

QueuedEvent *event_add(CofferClient *client, CofferEventType type);
void event_set_slot(QueuedEvent *event, int64_t inventory, Slice container, int64_t index);
void event_set_text(QueuedEvent *event, Slice text);
void event_set_names(QueuedEvent *event, Slice player, Slice chest);
void event_set_bytes(QueuedEvent *event, Slice bytes);
void events_free(Events *events);

#endif
