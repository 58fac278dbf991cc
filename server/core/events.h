// What the game is told of. An event is a document of its own, saved with its transaction and
// deleted once every consumer has confirmed it.
#ifndef COFFER_EVENTS_H
#define COFFER_EVENTS_H

#include "connection.h"

// Asked before a request changes anything for good.
bool events_have_room(const Core *core, int64_t count);
// The names may be NULL.
void event_record(Core *core, EventKind kind, const char *player, const char *pile, Stack stack);

// `*confirmed` is how far the consumer had come.
Reason events_listen(Connection *connection, Slice consumer, int64_t after, int64_t *confirmed);
void events_stop_listening(Connection *connection);
Reason events_confirm(Core *core, Slice consumer, int64_t number);
Reason events_forget_consumer(Core *core, Slice consumer);

// Sends a listener the events that it has yet to hear. It may have to wait.
void events_deliver(Connection *connection);
// Does that for all listeners, if there are new events.
void events_announce(Core *core);

#endif
