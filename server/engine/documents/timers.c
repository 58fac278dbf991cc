// What is saved is a list of the world's for each type, and the queue is made from those. Setting
// or cancelling a timer leaves its old entry in the queue, where it is known by its time.
#include "documents/timers.h"

#include "documents/world.h"

static const AttachmentType TIMERS = {sizeof(TimeQueue), time_queue_release};

static TimeQueue *queue_of(Engine *engine) {
    return attachment_get(&engine->attachments, &TIMERS);
}

static void add_saved(Engine *engine, TimeQueue *queue) {
    FEATURES_EACH (feature, engine->features) {
        for (const TimerType *const *type = (*feature)->timers; type && *type; type++) {
            REQUIRE((*type)->list.is_valid_name != NULL); // or a saved name might not fit
            MAP_EACH (entry, *world_list(engine->world, &(*type)->list)) {
                int64_t due_ms = *(const int64_t *)map_value(entry);
                time_queue_add(queue, (Timer){.due_ms = due_ms, .type = *type}, map_key(entry));
            }
        }
    }
}

void timers_load(Engine *engine) {
    time_queue_refill(queue_of(engine), add_saved, engine);
}

void timer_set(Engine *engine, const TimerType *type, Slice name, int64_t due_ms) {
    REQUIRE(due_ms >= 0 && type->list.is_valid_name(name));
    world_set(engine, &type->list, name, due_ms);
    time_queue_add(queue_of(engine), (Timer){.due_ms = due_ms, .type = type}, name);
    if (time_queue_needs_refill(queue_of(engine))) {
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

bool timers_are_due(Engine *engine) {
    return time_queue_has_due(queue_of(engine), engine->clock.now_ms);
}

bool timers_take_due(Engine *engine, Timer *timer) {
    while (time_queue_take(queue_of(engine), engine->clock.now_ms, timer)) {
        if (timer_due_ms(engine, timer->type, slice_of(timer->name)) == timer->due_ms) {
            return true;
        }
    }
    return false;
}

void timers_put_back(Engine *engine, Timer timer) {
    time_queue_push(queue_of(engine), timer);
}

void timers_retry_later(Engine *engine, Timer timer, int64_t wait_ms) {
    timer.try_at_ms = engine->clock.now_ms + wait_ms;
    timers_put_back(engine, timer);
}
