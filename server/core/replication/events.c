// The document "event/NUMBER" has one cell, `section`: the event as it is sent.
#include "events.h"

#include "damage.h"
#include "state.h"
#include "text.h"

#include <inttypes.h>

#define SECTION_CELL "section"

enum { LOADED_AHEAD = 1024 };

typedef struct {
    Cached cached;
    Buffer section;
} Event;

bool event_is_sound(Slice cells) {
    Section section;
    Reader saved = reader_of(cells_find(cells, SECTION_CELL));
    return !wire_get(&saved, &section) && section.type == SECTION_EVENT && saved.rest.size == 0;
}

static bool read_event(Core *core, Cached *cached, Slice cells) {
    (void)core;
    buffer_append(&((Event *)cached)->section, cells_find(cells, SECTION_CELL));
    return cells.size == 0 || event_is_sound(cells);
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

// The numbers after `after`, up to `last`, that a restore has skipped.
typedef struct {
    int64_t after;
    int64_t last;
} Gap;

static Gap gap_of(const MapEntry *entry) {
    Gap gap = {.last = *(const int64_t *)map_value(entry)};
    text_to_int(map_key(entry), &gap.after);
    return gap;
}

// The first number from that one on which is in no gap.
static int64_t past_gaps(const World *world, int64_t number) {
    MAP_EACH (entry, world->lists[WORLD_EVENT_GAPS]) {
        Gap gap = gap_of(entry);
        if (number > gap.after && number <= gap.last) {
            return gap.last + 1;
        }
    }
    return number;
}

int64_t event_after(const World *world, int64_t number) {
    return past_gaps(world, number + 1);
}

bool event_has_happened(const World *world, int64_t number) {
    return number <= world->counters.events && past_gaps(world, number) == number;
}

int64_t events_count_kept(const World *world) {
    int64_t kept = world->counters.events - world->counters.deleted_events;
    MAP_EACH (entry, world->lists[WORLD_EVENT_GAPS]) {
        Gap gap = gap_of(entry);
        kept -= gap.after >= world->counters.deleted_events ? gap.last - gap.after : 0;
    }
    return kept;
}

void events_skip_to(World *world, int64_t number) {
    REQUIRE(number > world->counters.events);
    int64_t last_event = world->counters.events;
    // With no event since the last restore, its gap grows, so that two never touch.
    MAP_EACH (entry, world->lists[WORLD_EVENT_GAPS]) {
        Gap gap = gap_of(entry);
        last_event = gap.last == world->counters.events ? gap.after : last_event;
    }
    world_remember(world, WORLD_EVENT_GAPS, name_of(&(EventKey){0}, last_event), number);
    world->counters.events = number;
}

static void delete_oldest(Core *core) {
    int64_t *deleted = &core->world.counters.deleted_events;
    *deleted = event_after(&core->world, *deleted);
    group_erase(core, key_of(&(EventKey){0}, *deleted));
}

bool events_have_room(const Core *core, int64_t count) {
    return count == 0 || world_count(core, WORLD_CONSUMERS) == 0 ||
           events_count_kept(&core->world) + count <= core->settings.max_events;
}

static void put_lost(Buffer *out, int64_t number) {
    WIRE_PUT(out, EVENT, event, number, .kind = EVENT_LOST);
}

void event_put_lost(Patches *patches, int64_t number) {
    Buffer section = {0};
    put_lost(&section, number);
    patches_set(patches, key_of(&(EventKey){0}, number),
                (Cell){slice_of(SECTION_CELL), buffer_slice(&section)});
    buffer_free(&section);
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
        while (world_count(core, WORLD_CONSUMERS) == 0 &&
               events_count_kept(&core->world) > core->settings.max_events) {
            delete_oldest(core);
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
    while (core->world.counters.deleted_events < least) {
        delete_oldest(core);
    }
}

// A load waits for a commit, so a consumer that got one event for each would never catch up.
static void load_ahead(Core *core, int64_t next) {
    for (int i = 0; i < LOADED_AHEAD; i++) {
        next = event_after(&core->world, next);
        if (next > core->world.counters.events) {
            return;
        }
        cache_get(core, NULL, &TYPE, name_of(&(EventKey){0}, next), &(Cached *){NULL});
    }
}

// Appends the event to the core's message, as cache_get would get it. A consumer must neither miss
// one unawares nor be held up by it for ever, so a damaged one is reported as lost.
static Reason put_saved_event(Connection *connection, int64_t number) {
    Core *core = connection->core;
    EventKey room;
    Slice key = key_of(&room, number);
    if (damage_is_known(core, key)) {
        put_lost(&core->message, number);
        return REASON_OK;
    }
    Cached *cached = NULL;
    Slice name = slice_from(key, strlen(EVENT_PREFIX));
    bool is_known = cache_find(core, &TYPE, name) != NULL;
    Reason reason = cache_get(core, connection, &TYPE, name, &cached);
    if (!is_known) {
        load_ahead(core, number);
    }
    if (reason) {
        return reason;
    }
    Slice section = buffer_slice(&((Event *)cached)->section);
    if (section.size == 0) {
        damage_note(core, key);
        put_lost(&core->message, number);
    }
    buffer_append(&core->message, section);
    return REASON_OK;
}

void events_deliver(Connection *connection) {
    Core *core = connection->core;
    const Counters *counters = &core->world.counters;
    while (connection->next_event && connection->stage == STAGE_JOINED) {
        connection->next_event =
            past_gaps(&core->world, MAX_OF(connection->next_event, counters->deleted_events + 1));
        if (connection->next_event > counters->events || !connection_is_served(connection)) {
            return;
        }
        Reason reason = put_saved_event(connection, connection->next_event);
        if (reason == REASON_OK) {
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
