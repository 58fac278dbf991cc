// The document "event/NUMBER" has one cell, `section`: the event as it is sent.
#include "replication/events.h"

#include "base/text.h"
#include "documents/commits.h"
#include "documents/damage.h"
#include "replication/news.h"

#include <inttypes.h>

#define SECTION_CELL "section"

enum { LOADED_AHEAD = 1024, LOADED_AHEAD_LEAST = 64, ERASED_AT_ONCE = 512 };

const WorldList EVENT_ERASURE_LIST = {'e'};
#define ERASED_UP_TO "up to"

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

Slice event_saved_section(Slice cells) {
    return cells_find(cells, SECTION_CELL);
}

Reason event_get_section(Engine *engine, Waiter *waiter, Slice name, Slice *section) {
    Cached *cached = NULL;
    Reason reason = cache_get(engine, waiter, &TYPE, name, &cached);
    *section = reason ? (Slice){0} : buffer_slice(&((Event *)cached)->section);
    return reason;
}

// One that is deleted stays in the cache, and its document may have been erased or not yet.
void event_replace_section(Engine *engine, Slice name, Slice section) {
    Event *event = (Event *)cache_find(engine, &TYPE, name);
    event->section.size = 0;
    buffer_append(&event->section, section);
    int64_t number = 0;
    if (text_to_int(name, &number) && number > engine->world->counters.deleted_events) {
        patches_set(commits_patches(engine), cached_key(&event->cached),
                    (Cell){slice_of(SECTION_CELL), section});
    } else {
        commits_erase(engine, cached_key(&event->cached));
    }
}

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

// Erases the documents of up to `most` deleted events after that one, and notes where any more
// begin.
static void erase_deleted(Engine *engine, int64_t erased, int64_t most) {
    int64_t deleted = engine->world->counters.deleted_events;
    int64_t noted = world_get(engine, &EVENT_ERASURE_LIST, slice_of(ERASED_UP_TO));
    erased = noted < 0 ? erased : noted;
    for (; most > 0 && erased < deleted; most--) {
        erased = event_after(engine->world, erased);
        commits_erase(engine, key_of(&(EventKey){0}, erased));
    }
    if (noted >= 0 || erased < deleted) {
        world_set(engine, &EVENT_ERASURE_LIST, slice_of(ERASED_UP_TO),
                  erased < deleted ? erased : -1);
    }
}

bool events_are_being_erased(const Engine *engine) {
    return world_count(engine, &EVENT_ERASURE_LIST) > 0;
}

void events_erase_some(Engine *engine) {
    erase_deleted(engine, engine->world->counters.deleted_events, ERASED_AT_ONCE);
}

// Deletes the events up to that number, but keeps at least the newest `kept`.
static void delete_oldest(Engine *engine, int64_t up_to, int64_t kept) {
    int64_t *deleted = &engine->world->counters.deleted_events;
    int64_t before = *deleted;
    int64_t count = 0;
    for (; *deleted < up_to && events_count_kept(engine->world) > kept; count++) {
        *deleted = event_after(engine->world, *deleted);
    }
    erase_deleted(engine, before, MIN_OF(count, ERASED_AT_ONCE));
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
        event.stack_data = data_text(stack_details(stack).data);
        event.bound_to = stack_details(stack).bound_to;
    }
    wire_put(out, &(Section){.type = SECTION_EVENT, .event = event});
    buffer_free(&tags.bytes);
}

void events_record(Engine *engine, Slice sections, Slice charged_to) {
    Section section;
    for (Reader reader = reader_of(sections); reader.rest.size && !wire_get(&reader, &section);) {
        int64_t number = section.event.number = ++engine->world->counters.events;
        Event *event = (Event *)cache_add_new(engine, &TYPE, name_of(&(EventKey){0}, number));
        wire_put(&event->section, &section);
        patches_set(commits_patches(engine), cached_key(&event->cached),
                    (Cell){slice_of(SECTION_CELL), buffer_slice(&event->section)});
        work_count_cell(&engine->work, event->section.size);
        consumers_note_event(engine, number, charged_to);
        if (events_count_kept(engine->world) > engine->settings.max_events) {
            delete_oldest(engine, consumers_need_after(engine), engine->settings.max_events);
        }
        *has_new_events(engine) = true;
    }
}

void event_record(Engine *engine, WireEvent event, Slice charged_to) {
    Buffer section = {0};
    event_put(&section, event, (Stack){0});
    events_record(engine, buffer_slice(&section), charged_to);
    buffer_free(&section);
}

void events_listen(Connection *connection, Slice consumer, int64_t after) {
    Engine *engine = connection->engine;
    int64_t confirmed = consumer_confirmed(engine, consumer);
    if (consumer.size) {
        consumer_make(engine, consumer);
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

void events_delete_unwanted(Engine *engine) {
    int64_t wanted_after = MIN_OF(consumers_want_after(engine), event_readers_want_after(engine));
    if (wanted_after > engine->world->counters.deleted_events) {
        delete_oldest(engine, wanted_after, 0);
    }
}

void events_confirm(Engine *engine, Slice consumer, int64_t number) {
    if (number >= 0 && number <= consumer_confirmed(engine, consumer)) {
        return;
    }
    consumer_set_confirmed(engine, consumer, number);
    events_delete_unwanted(engine);
}

// A load waits for a commit, so a consumer that got one event for each would never catch up.
static void load_ahead(Engine *engine, int64_t next, size_t count) {
    for (size_t i = 0; i < count; i++) {
        next = event_after(engine->world, next);
        if (next > engine->world->counters.events) {
            return;
        }
        cache_get(engine, NULL, &TYPE, name_of(&(EventKey){0}, next), &(Cached *){NULL});
    }
}

// Appends the event, as cache_get would get it. A consumer must neither miss one unawares nor be
// held up by it for ever, so a damaged one is reported as lost.
static Reason put_saved_event(Engine *engine, Waiter *waiter, int64_t number, size_t ahead,
                              Buffer *out) {
    EventKey room;
    Slice key = key_of(&room, number);
    if (damage_is_known(engine, key)) {
        put_lost(out, number);
        return REASON_OK;
    }
    Cached *cached = NULL;
    Slice name = slice_from(key, strlen(EVENT_PREFIX));
    bool is_known = cache_find(engine, &TYPE, name) != NULL;
    Reason reason = cache_get(engine, waiter, &TYPE, name, &cached);
    if (!is_known) {
        load_ahead(engine, number, ahead);
    }
    if (reason) {
        return reason;
    }
    Slice section = buffer_slice(&((Event *)cached)->section);
    if (section.size == 0) {
        damage_note(engine, key);
        put_lost(out, number);
    }
    buffer_append(out, section);
    return REASON_OK;
}

// Many readers load less far ahead, or they would push each other's events out of the cache.
Reason events_put_for_reader(Engine *engine, Waiter *waiter, int64_t number, Buffer *out) {
    size_t ahead = LOADED_AHEAD / event_readers_count(engine);
    return put_saved_event(engine, waiter, number, MAX_OF(ahead, LOADED_AHEAD_LEAST), out);
}

void events_deliver(Connection *connection) {
    if (!events_are_consumed_by(connection)) {
        return;
    }
    const World *world = connection->engine->world;
    int64_t *next = attachment_get(&connection->attachments, &NEXT_EVENT);
    Buffer message = {0};
    while (connection->stage == STAGE_JOINED) {
        *next = event_from(world, MAX_OF(*next, world->counters.deleted_events + 1));
        if (*next > world->counters.events || !connection_is_served(connection)) {
            break;
        }
        message.size = 0;
        Reason reason = put_saved_event(connection->engine, &connection->actor.waiter, *next,
                                        LOADED_AHEAD, &message);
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
