// The document "event/NUMBER" has one cell, `section`: the event as it is sent.
#include "events.h"

#include "state.h"

#include <inttypes.h>

#define EVENT_PREFIX "event/"
#define SECTION_CELL "section"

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
        batch_erase(core, key_of(&(EventKey){0}, ++*deleted));
    }
}

bool events_have_room(const Core *core, int64_t count) {
    const Counters *counters = &core->world.counters;
    return map_count(&core->world.consumers) == 0 ||
           counters->events - counters->deleted_events + count <= core->settings.max_events;
}

void event_record(Core *core, EventKind kind, const char *player, const char *pile, Stack stack) {
    REQUIRE(events_have_room(core, 1));
    int64_t number = ++core->world.counters.events;
    Event *event = (Event *)cache_create(core, &TYPE, name_of(&(EventKey){0}, number));
    Packer tags = {0};
    tags_pack(&tags, stack_tags(stack));
    WIRE_PUT(&event->section, EVENT, event, number, kind, slice_of(player), slice_of(pile),
             slice_of(stack.item->key), stack.count, stack.serial, wire_packed(&tags),
             .data = slice_of(stack.item->data));
    buffer_free(&tags.bytes);
    buffer_append(&core->cell, buffer_slice(&event->section));
    batch_save_cell(core, cached_key(&event->cached), slice_of(SECTION_CELL));
    delete_up_to(core, number - core->settings.max_events); // only without consumers
    core->has_new_events = true;
}

Reason events_listen(Connection *connection, Slice consumer, int64_t after, int64_t *confirmed) {
    Core *core = connection->core;
    Map *consumers = &core->world.consumers;
    if (!map_get(consumers, consumer) && map_count(consumers) >= CONSUMERS_MAX) {
        return REASON_LIMIT_REACHED;
    }
    if (!map_get(consumers, consumer)) {
        world_set(core, consumers, consumer, core->world.counters.deleted_events);
    }
    if (connection->next_event == 0) {
        LIST_ADD(core->listeners, connection);
    }
    *confirmed = *(const int64_t *)map_get(consumers, consumer);
    after = MIN_OF(after, core->world.counters.events);
    connection->next_event = MAX_OF(*confirmed, after) + 1;
    return REASON_OK;
}

void events_stop_listening(Connection *connection) {
    Core *core = connection->core;
    for (size_t i = 0; connection->next_event && i < core->listeners.count; i++) {
        if (core->listeners.at[i] == connection) {
            core->listeners.at[i] = core->listeners.at[--core->listeners.count];
            connection->next_event = 0;
        }
    }
}

static void delete_confirmed(Core *core) {
    int64_t least = map_count(&core->world.consumers) ? INT64_MAX : 0;
    MAP_EACH (entry, core->world.consumers) {
        least = MIN_OF(least, *(const int64_t *)map_value(entry));
    }
    delete_up_to(core, least);
}

Reason events_confirm(Core *core, Slice consumer, int64_t number) {
    const int64_t *confirmed = map_get(&core->world.consumers, consumer);
    if (confirmed == NULL || number > core->world.counters.events) {
        return confirmed ? REASON_OUT_OF_RANGE : REASON_NO_SUCH_CONSUMER;
    }
    if (number > *confirmed) {
        world_set(core, &core->world.consumers, consumer, number);
        delete_confirmed(core);
    }
    return REASON_OK;
}

Reason events_forget_consumer(Core *core, Slice consumer) {
    if (!map_get(&core->world.consumers, consumer)) {
        return REASON_NO_SUCH_CONSUMER;
    }
    world_set(core, &core->world.consumers, consumer, -1);
    delete_confirmed(core);
    return REASON_OK;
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
        Reason reason = cache_get(core, connection, &TYPE,
                                  name_of(&(EventKey){0}, connection->next_event), &cached);
        if (reason == REASON_OK && ((Event *)cached)->section.size) {
            buffer_append(&core->message, buffer_slice(&((Event *)cached)->section));
            connection->next_event++;
            connection_emit(connection, -1);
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
