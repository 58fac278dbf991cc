// What the game is told of. An event is a document of its own, saved with its transaction and
// deleted once every consumer has confirmed it. One that is damaged is delivered as lost.
#ifndef COFFER_EVENTS_H
#define COFFER_EVENTS_H

#include "documents/world.h"
#include "sessions/connection.h"

#define EVENT_PREFIX "event/"

enum { CONSUMERS_MAX = 64 };

// From a consumer's name to the last event that it has confirmed.
extern const WorldList CONSUMERS_LIST;
// From the last event before a restore, in decimal, to the last number that it skipped.
extern const WorldList EVENT_GAPS_LIST;

// Numbers follow one another, but for those that a restore has skipped. 0 stands before the first.
bool event_has_happened(const World *world, int64_t number);
int64_t event_after(const World *world, int64_t number);
int64_t events_count_kept(const World *world);
// For a restore: the next event gets a number above this one.
void events_skip_to(World *world, int64_t number);
// For maintenance. The second adds the patch for an event that says that it is lost.
bool event_is_sound(Slice key, Slice cells);
void event_put_lost(Patches *patches, int64_t number);

// Asked before a request changes anything for good.
bool events_have_room(const Engine *engine, int64_t count);
// Appends the event with the fields that the stack gives, which may be empty. Its number is not
// set.
void event_put(Buffer *out, WireEvent event, Stack stack);
// Numbers and saves events that event_put has made.
void events_record(Engine *engine, Slice sections);
void event_record(Engine *engine, WireEvent event, Stack stack);

// The last event that the consumer has confirmed, or would have if it were made now.
int64_t events_confirmed_by(const Engine *engine, Slice consumer);
// Without a consumer, it listens only to news.
void events_listen(Connection *connection, Slice consumer, int64_t after);
bool events_are_consumed_by(const Connection *connection);
// A negative number forgets the consumer.
void events_confirm(Engine *engine, Slice consumer, int64_t number);

// Sends a listener the events that it has yet to hear. It may have to wait.
void events_deliver(Connection *connection);
// Does that for all listeners, if there are new events.
void events_announce(Engine *engine);

#endif
