// Those who read events without confirming them. What one has yet to read is kept while there is
// room, even if every consumer has confirmed it. Readers use no quota, and are not saved.
#ifndef COFFER_EVENT_READERS_H
#define COFFER_EVENT_READERS_H

#include "common/context.h"

typedef struct {
    int64_t after; // the last event that it has read
} EventReader;

// It must stay in place until it is removed.
void event_readers_add(Engine *engine, const EventReader *reader);
void event_readers_remove(Engine *engine, const EventReader *reader);

size_t event_readers_count(Engine *engine);
// INT64_MAX if there is no reader.
int64_t event_readers_want_after(Engine *engine);

#endif
