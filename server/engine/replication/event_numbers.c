#include "replication/event_numbers.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>

const WorldList EVENT_GAPS_LIST = {'x'};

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

int64_t event_from(const World *world, int64_t number) {
    MAP_EACH (entry, *world_list(world, &EVENT_GAPS_LIST)) {
        Gap gap = gap_of(entry);
        if (number > gap.after && number <= gap.last) {
            return gap.last + 1;
        }
    }
    return number;
}

int64_t event_after(const World *world, int64_t number) {
    return event_from(world, number + 1);
}

bool event_has_happened(const World *world, int64_t number) {
    return number <= world->counters.events && event_from(world, number) == number;
}

int64_t events_count_after(const World *world, int64_t number) {
    int64_t count = world->counters.events - number;
    MAP_EACH (entry, *world_list(world, &EVENT_GAPS_LIST)) {
        Gap gap = gap_of(entry);
        count -= gap.after >= number ? gap.last - gap.after : 0;
    }
    return count;
}

int64_t events_count_kept(const World *world) {
    return events_count_after(world, world->counters.deleted_events);
}

int64_t events_last(const World *world) {
    MAP_EACH (entry, *world_list(world, &EVENT_GAPS_LIST)) {
        Gap gap = gap_of(entry);
        if (gap.last == world->counters.events) {
            return gap.after;
        }
    }
    return world->counters.events;
}

void events_skip_to(World *world, int64_t number) {
    REQUIRE(number > world->counters.events);
    // With no event since the last restore, its gap grows, so that two never touch.
    char name[24];
    snprintf(name, sizeof name, "%" PRId64, events_last(world));
    world_remember(world, &EVENT_GAPS_LIST, slice_of(name), number);
    world->counters.events = number;
}
