#include "documents/time_queue.h"

enum { STALE_ENTRIES_MIN = 64 };

void time_queue_release(void *queue) {
    free(((TimeQueue *)queue)->heap.at);
}

// Ties go by the order of queueing, so that a timer which is put back keeps its turn.
static bool is_before(const Timer *one, const Timer *other) {
    if (one->try_at_ms != other->try_at_ms) {
        return one->try_at_ms < other->try_at_ms;
    }
    return one->order < other->order;
}

void time_queue_push(TimeQueue *queue, Timer timer) {
    LIST_ADD(queue->heap, timer);
    Timer *heap = queue->heap.at;
    size_t at = queue->heap.count - 1;
    while (at > 0 && is_before(&timer, &heap[(at - 1) / 2])) {
        heap[at] = heap[(at - 1) / 2];
        at = (at - 1) / 2;
    }
    heap[at] = timer;
}

static Timer pop(TimeQueue *queue) {
    REQUIRE(queue->heap.count > 0);
    Timer *heap = queue->heap.at;
    Timer first = heap[0];
    size_t count = --queue->heap.count;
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

void time_queue_add(TimeQueue *queue, Timer timer, Slice name) {
    timer.try_at_ms = timer.due_ms;
    timer.order = queue->added++;
    slice_copy_text(name, timer.name, sizeof timer.name);
    time_queue_push(queue, timer);
}

bool time_queue_has_due(const TimeQueue *queue, int64_t now_ms) {
    return queue->heap.count && queue->heap.at[0].try_at_ms <= now_ms;
}

bool time_queue_take(TimeQueue *queue, int64_t now_ms, Timer *timer) {
    if (!time_queue_has_due(queue, now_ms)) {
        return false;
    }
    *timer = pop(queue);
    return true;
}

bool time_queue_needs_refill(const TimeQueue *queue) {
    return queue->heap.count >= queue->refill_at;
}

void time_queue_refill(TimeQueue *queue, void (*fill)(Engine *, TimeQueue *), Engine *engine) {
    queue->heap.count = 0;
    fill(engine, queue);
    queue->refill_at = 2 * queue->heap.count + queue->slack + STALE_ENTRIES_MIN;
}
