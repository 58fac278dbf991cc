// What the game is told of. An event is a document of its own, saved with its transaction and
// deleted once every consumer has confirmed it.
#ifndef COFFER_EVENTS_H
#define COFFER_EVENTS_H

#include "connection.h"
#include "world.h"

#define EVENT_PREFIX "event/"

// Numbers follow one another, but for those that a restore has skipped. 0 stands before the first.
bool event_has_happened(const World *world, int64_t number);
int64_t event_after(const World *world, int64_t number);
int64_t events_count_kept(const World *world);
// For a restore: the next event gets a number above this one.
void events_skip_to(World *world, int64_t number);
// For maintenance. The second adds the patch for an event that says that it is lost.
bool event_is_sound(Slice cells);
void event_put_lost(Patches *patches, int64_t number);

// Asked before a request changes anything for good.
bool events_have_room(const Core *core, int64_t count);
// Appends the event with the fields that the stack gives, which may be empty. Its number is not
// set.
void event_put(Buffer *out, WireEvent event, Stack stack);
// Numbers and saves events that event_put has made.
void events_record(Core *core, Slice sections);
void event_record(Core *core, WireEvent event, Stack stack);

// The last event that the consumer has confirmed, or would have if it were made now.
int64_t events_confirmed_by(const Core *core, Slice consumer);
// Without a consumer, it listens only to news.
void events_listen(Connection *connection, Slice consumer, int64_t after);
void events_stop_listening(Connection *connection);
// A negative number forgets the consumer.
void events_confirm(Core *core, Slice consumer, int64_t number);

// Sends a listener the events that it has yet to hear. It may have to wait.
void events_deliver(Connection *connection);
// Does that for all listeners, if there are new events.
void events_announce(Core *core);

#endif
