// What is saved is a list of the world's for each type. The queue is a binary heap over those.
// Setting or cancelling a timer leaves its old entry in the heap, where it is known by its time.
#include "documents/timers.h"

#include "documents/world.h"

enum { STALE_ENTRIES_MIN = 64 };

typedef struct {
    LIST(Timer) heap;
    uint64_t queued;   // ever
    size_t rebuild_at; // entries
} Timers;

static void release_timers(void *timers) {
    free(((Timers *)timers)->heap.at);
}

static const AttachmentType TIMERS = {sizeof(Timers), release_timers};

// Ties go by the order of queueing, so that a timer which is put back keeps its turn.
static bool is_before(const Timer *one, const Timer *other) {
    if (one->try_at_ms != other->try_at_ms) {
        return one->try_at_ms < other->try_at_ms;
    }
    return one->order < other->order;
}

static void push(Timers *timers, Timer timer) {
    LIST_ADD(timers->heap, timer);
    Timer *heap = timers->heap.at;
    size_t at = timers->heap.count - 1;
    while (at > 0 && is_before(&timer, &heap[(at - 1) / 2])) {
        heap[at] = heap[(at - 1) / 2];
        at = (at - 1) / 2;
    }
    heap[at] = timer;
}

static Timer pop(Timers *timers) {
    REQUIRE(timers->heap.count > 0);
    Timer *heap = timers->heap.at;
    Timer first = heap[0];
    size_t count = --timers->heap.count;
    Timer last = heap[count];
    size_t at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        if (child + 1 < count && is_before(&heap[child + 1], &heap[child])) {
            child++;
        }
        if (!is_before(&heap[child], &last)) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return first;
}

static void enqueue(Timers *timers, const TimerType *type, Slice name, int64_t due_ms) {
    Timer timer = {due_ms, timers->queued++, due_ms, type};
    slice_copy_text(name, timer.name, sizeof timer.name);
    push(timers, timer);
}

void timers_load(Engine *engine) {
    Timers *timers = attachment_get(&engine->attachments, &TIMERS);
    timers->heap.count = 0;
    FEATURES_EACH (feature, engine->features) {
        for (const TimerType *const *type = (*feature)->timers; type && *type; type++) {
            REQUIRE((*type)->list.is_valid_name != NULL); // or a saved name might not fit
            MAP_EACH (entry, *world_list(engine->world, &(*type)->list)) {
                enqueue(timers, *type, map_key(entry), *(const int64_t *)map_value(entry));
            }
        }
    }
    timers->rebuild_at = 2 * timers->heap.count + STALE_ENTRIES_MIN;
}

void timer_set(Engine *engine, const TimerType *type, Slice name, int64_t due_ms) {
    REQUIRE(due_ms >= 0 && type->list.is_valid_name(name));
    Timers *timers = attachment_get(&engine->attachments, &TIMERS);
    world_set(engine, &type->list, name, due_ms);
    enqueue(timers, type, name, due_ms);
    // Each time the heap has doubled, so that old entries neither pile up nor cost much.
    if (timers->heap.count >= timers->rebuild_at) {
        timers_load(engine);
    }
}

void timer_cancel(Engine *engine, const TimerType *type, Slice name) {
    if (timer_due_ms(engine, type, name) >= 0) {
        world_set(engine, &type->list, name, -1);
    }
}

int64_t timer_due_ms(const Engine *engine, const TimerType *type, Slice name) {
    return world_get(engine, &type->list, name);
}

int64_t timers_count(const Engine *engine, const TimerType *type) {
    return world_count(engine, &type->list);
}

bool timers_take_due(Engine *engine, Timer *timer) {
    Timers *timers = attachment_get(&engine->attachments, &TIMERS);
    while (timers->heap.count && timers->heap.at[0].try_at_ms <= engine->clock.now_ms) {
        *timer = pop(timers);
        if (timer_due_ms(engine, timer->type, slice_of(timer->name)) == timer->due_ms) {
            return true;
        }
    }
    return false;
}

void timers_put_back(Engine *engine, Timer timer) {
    push(attachment_get(&engine->attachments, &TIMERS), timer);
}

void timers_retry_later(Engine *engine, Timer timer, int64_t wait_ms) {
    timer.try_at_ms = engine->clock.now_ms + wait_ms;
    timers_put_back(engine, timer);
}
