#include "replication/consumers.h"

#include "base/text.h"
#include "documents/world.h"
#include "replication/event_numbers.h"

#include <inttypes.h>
#include <string.h>

const WorldList CONSUMERS_LIST = {'c', is_name};
const WorldList LOSSY_CONSUMERS_LIST = {'l', is_name};

static void release_counters(void *counters) {
    map_clear(counters, free);
}

// On the engine: the player behind each event that is still needed, by its number.
static const AttachmentType CAUSED = {sizeof(Shares), shares_release};
// On the engine: the tenths of the quota at which each consumer was last named in the log.
static const AttachmentType WARNED_AT = {sizeof(Map), release_counters};

bool consumer_exists(const Engine *engine, Slice consumer) {
    return world_get(engine, &CONSUMERS_LIST, consumer) >= 0;
}

bool consumers_have_room(const Engine *engine, Slice consumer) {
    return consumer_exists(engine, consumer) ||
           world_count(engine, &CONSUMERS_LIST) < CONSUMERS_MAX;
}

void consumer_make(Engine *engine, Slice consumer) {
    if (!consumer_exists(engine, consumer)) {
        consumer_set_confirmed(engine, consumer, consumer_confirmed(engine, consumer));
    }
}

static bool is_listed_as_lossy(const Engine *engine, Slice consumer) {
    return world_get(engine, &LOSSY_CONSUMERS_LIST, consumer) >= 0;
}

int64_t consumer_confirmed(const Engine *engine, Slice consumer) {
    int64_t confirmed = world_get(engine, &CONSUMERS_LIST, consumer);
    return MAX_OF(confirmed, engine->world->counters.deleted_events);
}

static int64_t least_confirmed(const Engine *engine, bool counts_lossy) {
    int64_t least = INT64_MAX;
    MAP_EACH (entry, *world_list(engine->world, &CONSUMERS_LIST)) {
        if (counts_lossy || !is_listed_as_lossy(engine, map_key(entry))) {
            least = MIN_OF(least, *(const int64_t *)map_value(entry));
        }
    }
    return MAX_OF(least, engine->world->counters.deleted_events);
}

int64_t consumers_want_after(const Engine *engine) {
    return world_count(engine, &CONSUMERS_LIST) ? least_confirmed(engine, true) : 0;
}

int64_t consumers_need_after(const Engine *engine) {
    return least_confirmed(engine, false);
}

static void give_back_unneeded(Engine *engine) {
    Shares *caused = attachment_get(&engine->attachments, &CAUSED);
    int64_t needed_after = consumers_need_after(engine);
    MAP_EACH (entry, caused->holders) {
        int64_t number = 0;
        memcpy(&number, map_key(entry).data, sizeof number);
        if (number > needed_after) {
            return;
        }
        shares_give_back(caused, MAP_KEY(number));
    }
}

void consumer_set_lossy(Engine *engine, Slice consumer, bool is_lossy) {
    if (is_lossy != is_listed_as_lossy(engine, consumer)) {
        world_set(engine, &LOSSY_CONSUMERS_LIST, consumer, is_lossy ? 1 : -1);
        give_back_unneeded(engine);
    }
}

void consumer_set_confirmed(Engine *engine, Slice consumer, int64_t number) {
    world_set(engine, &CONSUMERS_LIST, consumer, number);
    if (number < 0) {
        consumer_set_lossy(engine, consumer, false);
        free(map_remove(attachment_get(&engine->attachments, &WARNED_AT), consumer));
    }
    give_back_unneeded(engine);
}

void consumers_note_event(Engine *engine, int64_t number, Slice player) {
    if (player.size && number > consumers_need_after(engine)) {
        shares_take(attachment_get(&engine->attachments, &CAUSED), MAP_KEY(number), player);
    }
}

bool consumers_quota(Engine *engine, Quota *quota, const Shares **shares) {
    int64_t needed_after = consumers_need_after(engine);
    if (needed_after == INT64_MAX) {
        return false;
    }
    *quota = (Quota){engine->settings.max_events, events_count_after(engine->world, needed_after)};
    *shares = attachment_get(&engine->attachments, &CAUSED);
    return true;
}

static void warn_if_further_behind(Engine *engine, const ConsumerStats *consumer) {
    Map *warned = attachment_get(&engine->attachments, &WARNED_AT);
    uint64_t *warned_at = map_counter(warned, slice_of(consumer->name));
    uint64_t tenths = (uint64_t)(10 * consumer->unconfirmed / engine->settings.max_events);
    if (tenths > *warned_at) {
        engine_log(engine, LOG_WARNING,
                   "the consumer %s has not confirmed %" PRId64
                   " events, and requests are refused as that nears %" PRId64
                   " (--max-events); confirm them, make it lossy, or forget it",
                   consumer->name, consumer->unconfirmed, engine->settings.max_events);
    }
    // Only one that has caught up well is warned of anew, or one that hovers would fill the log.
    bool has_caught_up = 20 * consumer->unconfirmed < engine->settings.max_events;
    *warned_at = has_caught_up ? 0 : MAX_OF(*warned_at, tenths);
}

void consumers_report(Engine *engine) {
    Stats *stats = engine->settings.stats;
    stats->consumer_count = 0;
    MAP_EACH (entry, *world_list(engine->world, &CONSUMERS_LIST)) {
        if (is_listed_as_lossy(engine, map_key(entry)) || stats->consumer_count == CONSUMERS_MAX) {
            continue;
        }
        ConsumerStats *consumer = &stats->consumers[stats->consumer_count++];
        slice_copy_text(map_key(entry), consumer->name, sizeof consumer->name);
        consumer->unconfirmed =
            events_count_after(engine->world, consumer_confirmed(engine, map_key(entry)));
        warn_if_further_behind(engine, consumer);
    }
}
