// The document "event/NUMBER" has one cell, `section`: the event as it is sent.
#include "replication/events.h"

#include "base/text.h"
#include "documents/commits.h"
#include "documents/damage.h"
#include "replication/news.h"

#include <inttypes.h>

#define SECTION_CELL "section"

enum { LOADED_AHEAD = 1024 };

const WorldList CONSUMERS_LIST = {'c', is_name};
const WorldList EVENT_GAPS_LIST = {'x'};

// On a connection: the number of the next event for it, or 0 if it listens only to news.
static const AttachmentType NEXT_EVENT = {sizeof(int64_t)};
// On the engine: whether there are events that listeners have yet to be offered.
static const AttachmentType HAS_NEW_EVENTS = {sizeof(bool)};

static bool *has_new_events(Engine *engine) {
    return attachment_get(&engine->attachments, &HAS_NEW_EVENTS);
}

typedef struct {
    Cached cached;
    Buffer section;
} Event;

bool event_is_sound(Slice key, Slice cells) {
    (void)key;
    Section section;
    Reader saved = reader_of(cells_find(cells, SECTION_CELL));
    return !wire_get(&saved, &section) && section.type == SECTION_EVENT && saved.rest.size == 0;
}

static bool read_event(Engine *engine, Cached *cached, Slice cells) {
    (void)engine;
    buffer_append(&((Event *)cached)->section, cells_find(cells, SECTION_CELL));
    return cells.size == 0 || event_is_sound(cached_key(cached), cells);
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
    MAP_EACH (entry, *world_list(world, &EVENT_GAPS_LIST)) {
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
    MAP_EACH (entry, *world_list(world, &EVENT_GAPS_LIST)) {
        Gap gap = gap_of(entry);
        kept -= gap.after >= world->counters.deleted_events ? gap.last - gap.after : 0;
    }
    return kept;
}

void events_skip_to(World *world, int64_t number) {
    REQUIRE(number > world->counters.events);
    int64_t last_event = world->counters.events;
    // With no event since the last restore, its gap grows, so that two never touch.
    MAP_EACH (entry, *world_list(world, &EVENT_GAPS_LIST)) {
        Gap gap = gap_of(entry);
        last_event = gap.last == world->counters.events ? gap.after : last_event;
    }
    world_remember(world, &EVENT_GAPS_LIST, name_of(&(EventKey){0}, last_event), number);
    world->counters.events = number;
}

static void delete_oldest(Engine *engine) {
    int64_t *deleted = &engine->world->counters.deleted_events;
    *deleted = event_after(engine->world, *deleted);
    commits_erase(engine, key_of(&(EventKey){0}, *deleted));
}

bool events_have_room(const Engine *engine, int64_t count) {
    return count == 0 || world_count(engine, &CONSUMERS_LIST) == 0 ||
           events_count_kept(engine->world) + count <= engine->settings.max_events;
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

void events_record(Engine *engine, Slice sections) {
    Section section;
    for (Reader reader = reader_of(sections); reader.rest.size && !wire_get(&reader, &section);) {
        int64_t number = section.event.number = ++engine->world->counters.events;
        Event *event = (Event *)cache_add_new(engine, &TYPE, name_of(&(EventKey){0}, number));
        wire_put(&event->section, &section);
        patches_set(commits_patches(engine), cached_key(&event->cached),
                    (Cell){slice_of(SECTION_CELL), buffer_slice(&event->section)});
        while (world_count(engine, &CONSUMERS_LIST) == 0 &&
               events_count_kept(engine->world) > engine->settings.max_events) {
            delete_oldest(engine);
        }
        *has_new_events(engine) = true;
    }
}

void event_record(Engine *engine, WireEvent event, Stack stack) {
    Buffer section = {0};
    event_put(&section, event, stack);
    events_record(engine, buffer_slice(&section));
    buffer_free(&section);
}

int64_t events_confirmed_by(const Engine *engine, Slice consumer) {
    int64_t confirmed = world_get(engine, &CONSUMERS_LIST, consumer);
    return confirmed < 0 ? engine->world->counters.deleted_events : confirmed;
}

void events_listen(Connection *connection, Slice consumer, int64_t after) {
    Engine *engine = connection->engine;
    int64_t confirmed = events_confirmed_by(engine, consumer);
    if (consumer.size && world_get(engine, &CONSUMERS_LIST, consumer) < 0) {
        world_set(engine, &CONSUMERS_LIST, consumer, confirmed);
    }
    news_listen(connection);
    after = MIN_OF(after, engine->world->counters.events);
    int64_t *next_event = attachment_get(&connection->attachments, &NEXT_EVENT);
    *next_event = consumer.size ? MAX_OF(confirmed, after) + 1 : 0;
}

bool events_are_consumed_by(const Connection *connection) {
    const int64_t *next_event = attachment_find(&connection->attachments, &NEXT_EVENT);
    return next_event && *next_event && connection->stage != STAGE_ENDED;
}

void events_confirm(Engine *engine, Slice consumer, int64_t number) {
    if (number >= 0 && number <= events_confirmed_by(engine, consumer)) {
        return;
    }
    world_set(engine, &CONSUMERS_LIST, consumer, number);
    int64_t least = world_count(engine, &CONSUMERS_LIST) ? INT64_MAX : 0;
    MAP_EACH (entry, *world_list(engine->world, &CONSUMERS_LIST)) {
        least = MIN_OF(least, *(const int64_t *)map_value(entry));
    }
    while (engine->world->counters.deleted_events < least) {
        delete_oldest(engine);
    }
}

// A load waits for a commit, so a consumer that got one event for each would never catch up.
static void load_ahead(Engine *engine, int64_t next) {
    for (int i = 0; i < LOADED_AHEAD; i++) {
        next = event_after(engine->world, next);
        if (next > engine->world->counters.events) {
            return;
        }
        cache_get(engine, NULL, &TYPE, name_of(&(EventKey){0}, next), &(Cached *){NULL});
    }
}

// Appends the event to the message, as cache_get would get it. A consumer must neither miss
// one unawares nor be held up by it for ever, so a damaged one is reported as lost.
static Reason put_saved_event(Buffer *message, Connection *connection, int64_t number) {
    Engine *engine = connection->engine;
    EventKey room;
    Slice key = key_of(&room, number);
    if (damage_is_known(engine, key)) {
        put_lost(message, number);
        return REASON_OK;
    }
    Cached *cached = NULL;
    Slice name = slice_from(key, strlen(EVENT_PREFIX));
    bool is_known = cache_find(engine, &TYPE, name) != NULL;
    Reason reason = cache_get(engine, &connection->actor.waiter, &TYPE, name, &cached);
    if (!is_known) {
        load_ahead(engine, number);
    }
    if (reason) {
        return reason;
    }
    Slice section = buffer_slice(&((Event *)cached)->section);
    if (section.size == 0) {
        damage_note(engine, key);
        put_lost(message, number);
    }
    buffer_append(message, section);
    return REASON_OK;
}

void events_deliver(Connection *connection) {
    if (!events_are_consumed_by(connection)) {
        return;
    }
    const World *world = connection->engine->world;
    int64_t *next = attachment_get(&connection->attachments, &NEXT_EVENT);
    Buffer message = {0};
    while (connection->stage == STAGE_JOINED) {
        *next = past_gaps(world, MAX_OF(*next, world->counters.deleted_events + 1));
        if (*next > world->counters.events || !connection_is_served(connection)) {
            break;
        }
        message.size = 0;
        Reason reason = put_saved_event(&message, connection, *next);
        if (reason == REASON_OK) {
            ++*next;
            connection_send(connection, buffer_slice(&message));
        } else if (reason != STILL_WAITING) {
            connection_end(connection, REASON_LOAD_FAILED, false); // it must not be passed over
        }
    }
    buffer_free(&message);
}

void events_announce(Engine *engine) {
    if (!*has_new_events(engine)) {
        return;
    }
    *has_new_events(engine) = false;
    const Listeners *listeners = news_listeners(engine);
    // Backwards, since a listener that has fallen behind leaves the list.
    for (size_t i = listeners->count; i-- > 0;) {
        events_deliver(listeners->at[i]);
    }
}
