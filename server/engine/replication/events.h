// What the game is told of. An event is a document of its own, saved with its transaction and
// deleted once every consumer has confirmed it. One that is damaged is delivered as lost.
#ifndef COFFER_EVENTS_H
#define COFFER_EVENTS_H

#include "documents/world.h"
#include "replication/consumers.h"
#include "replication/event_numbers.h"
#include "replication/event_readers.h"
#include "sessions/connection.h"

#define EVENT_PREFIX "event/"

// Empty, unless more events were deleted at once than a commit should erase.
extern const WorldList EVENT_ERASURE_LIST;

// Each commit then takes some of them along.
bool events_are_being_erased(const Engine *engine);
void events_erase_some(Engine *engine);

// For maintenance. The second adds the patch for an event that says that it is lost.
bool event_is_sound(Slice key, Slice cells);
void event_put_lost(Patches *patches, int64_t number);

// An event as it is sent. The second gets it as cache_get would, by the name in its key, and gives
// nothing for one that is gone. The third is for one that the second has just given.
Slice event_saved_section(Slice cells);
Reason event_get_section(Engine *engine, Waiter *waiter, Slice name, Slice *section);
void event_replace_section(Engine *engine, Slice name, Slice section);

// Appends the event with the fields that the stack gives, which may be empty. Its number is not
// set.
void event_put(Buffer *out, WireEvent event, Stack stack);
// Numbers and saves events that event_put has made. They count against that player's share, if any.
void events_record(Engine *engine, Slice sections, Slice charged_to);
void event_record(Engine *engine, WireEvent event, Slice charged_to);

// Without a consumer, it listens only to news.
void events_listen(Connection *connection, Slice consumer, int64_t after);
bool events_are_consumed_by(const Connection *connection);
// A negative number forgets the consumer.
void events_confirm(Engine *engine, Slice consumer, int64_t number);

// For an EventReader: appends an event that is kept, as cache_get would get it. A damaged one is
// given as lost.
Reason events_put_for_reader(Engine *engine, Waiter *waiter, int64_t number, Buffer *out);
// Deletes those that neither a consumer nor a reader wants any more.
void events_delete_unwanted(Engine *engine);

// Sends a listener the events that it has yet to hear. It may have to wait.
void events_deliver(Connection *connection);
// Does that for all listeners, if there are new events.
void events_announce(Engine *engine);

#endif
