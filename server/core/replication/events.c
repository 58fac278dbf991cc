// The document "event/NUMBER" has one cell, `section`: the event as it is sent.
#include "events.h"

#include "state.h"

#include <inttypes.h>

#define EVENT_PREFIX "event/"
#define SECTION_CELL "section"

enum { LOADED_AHEAD = 1024 };

typedef struct {
    Cached cached;
    Buffer section;
} Event;

static bool read_event(Core *core, Cached *cached, Slice cells) {
    (void)core;
    buffer_append(&((Event *)cached)->section, cells_find(cells, SECTION_CELL));
    return true;
}

static void release_event(Cached *cached) {
    buffer_free(&((Event *)cached)->section);
}

static const CachedType TYPE = {EVENT_PREFIX, sizeof(Event), read_event, release_event};

typedef struct {
    char text[32];
} EventKey;

static Slice key_of(EventKey *key, int64_t number) {
    snprintf(key->text, sizeof key->text, EVENT_PREFIX "%" PRId64, number);
    return slice_of(key->text);
}

static Slice name_of(EventKey *key, int64_t number) {
    return slice_from(key_of(key, number), sizeof EVENT_PREFIX - 1);
}

static void delete_up_to(Core *core, int64_t number) {
    for (int64_t *deleted = &core->world.counters.deleted_events; *deleted < number;) {
        group_erase(core, key_of(&(EventKey){0}, ++*deleted));
    }
}

bool events_have_room(const Core *core, int64_t count) {
    const Counters *counters = &core->world.counters;
    return count == 0 || world_count(core, WORLD_CONSUMERS) == 0 ||
           counters->events - counters->deleted_events + count <= core->settings.max_events;
}

void event_put(Buffer *out, WireEvent event, Stack stack) {
    Packer tags = {0};
    event.number = 1;
    if (stack.count) {
        tags_pack(&tags, stack_tags(stack));
        event.item = slice_of(stack.item->key);
        event.count = stack.count;
        event.serial = stack.serial;
        event.tags = wire_packed(&tags);
        event.data = slice_of(stack.item->data);
    }
    wire_put(out, &(Section){.type = SECTION_EVENT, .event = event});
    buffer_free(&tags.bytes);
}

void events_record(Core *core, Slice sections) {
    Section section;
    for (Reader reader = reader_of(sections); reader.rest.size && !wire_get(&reader, &section);) {
        int64_t number = section.event.number = ++core->world.counters.events;
        Event *event = (Event *)cache_create(core, &TYPE, name_of(&(EventKey){0}, number));
        wire_put(&event->section, &section);
        buffer_append(&core->cell, buffer_slice(&event->section));
        group_save_cell(core, cached_key(&event->cached), slice_of(SECTION_CELL));
        if (world_count(core, WORLD_CONSUMERS) == 0) {
            delete_up_to(core, number - core->settings.max_events);
        }
        core->has_new_events = true;
    }
}

void event_record(Core *core, WireEvent event, Stack stack) {
    Buffer section = {0};
    event_put(&section, event, stack);
    events_record(core, buffer_slice(&section));
    buffer_free(&section);
}

int64_t events_confirmed_by(const Core *core, Slice consumer) {
    int64_t confirmed = world_get(core, WORLD_CONSUMERS, consumer);
    return confirmed < 0 ? core->world.counters.deleted_events : confirmed;
}

void events_listen(Connection *connection, Slice consumer, int64_t after) {
    Core *core = connection->core;
    int64_t confirmed = events_confirmed_by(core, consumer);
    if (consumer.size && world_get(core, WORLD_CONSUMERS, consumer) < 0) {
        world_set(core, WORLD_CONSUMERS, consumer, confirmed);
    }
    if (!connection->is_listening) {
        LIST_ADD(core->listeners, connection);
    }
    after = MIN_OF(after, core->world.counters.events);
    connection->is_listening = true;
    connection->next_event = consumer.size ? MAX_OF(confirmed, after) + 1 : 0;
}

void events_stop_listening(Connection *connection) {
    LIST_REMOVE_VALUE(connection->core->listeners, connection);
    connection->is_listening = false;
    connection->next_event = 0;
}

void events_confirm(Core *core, Slice consumer, int64_t number) {
    if (number >= 0 && number <= events_confirmed_by(core, consumer)) {
        return;
    }
    world_set(core, WORLD_CONSUMERS, consumer, number);
    int64_t least = world_count(core, WORLD_CONSUMERS) ? INT64_MAX : 0;
    MAP_EACH (entry, core->world.lists[WORLD_CONSUMERS]) {
        least = MIN_OF(least, *(const int64_t *)map_value(entry));
    }
    delete_up_to(core, least);
}

// A load waits for a commit, so a consumer that got one event for each would never catch up.
static void load_ahead(Core *core, int64_t next) {
    for (int64_t last = MIN_OF(next + LOADED_AHEAD, core->world.counters.events); ++next <= last;) {
        cache_get(core, NULL, &TYPE, name_of(&(EventKey){0}, next), &(Cached *){NULL});
    }
}

void events_deliver(Connection *connection) {
    Core *core = connection->core;
    const Counters *counters = &core->world.counters;
    while (connection->next_event && connection->stage == STAGE_JOINED) {
        connection->next_event = MAX_OF(connection->next_event, counters->deleted_events + 1);
        if (connection->next_event > counters->events || !connection_is_served(connection)) {
            return;
        }
        Cached *cached = NULL;
        Slice name = name_of(&(EventKey){0}, connection->next_event);
        bool is_known = cache_find(core, &TYPE, name) != NULL;
        Reason reason = cache_get(core, connection, &TYPE, name, &cached);
        if (!is_known) {
            load_ahead(core, connection->next_event);
        }
        if (reason == REASON_OK && ((Event *)cached)->section.size) {
            buffer_append(&core->message, buffer_slice(&((Event *)cached)->section));
            connection->next_event++;
            connection_emit(connection);
        } else if (reason != STILL_WAITING) {
            connection_end(connection, REASON_LOAD_FAILED, false); // it must not be passed over
        }
    }
}

void events_announce(Core *core) {
    if (core->has_new_events) {
        core->has_new_events = false;
        for (size_t i = core->listeners.count; i-- > 0;) {
            events_deliver(core->listeners.at[i]);
        }
    }
}
