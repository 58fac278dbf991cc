#include "rules/import_serials.h"

// The first spares reading data, which is most often the very same text.
typedef enum { SAME_TEXT, SAME_DETAILS, SAME_DATA, LIKENESSES } Likeness;

// The serials of old stacks that are alike, in order.
typedef struct {
    LIST(int64_t) serials;
    size_t next;
} Queue;

typedef struct {
    Likeness likeness;
    Map queues; // by that likeness
    Map kept;   // the old serials that new stacks have
} Matching;

static void destroy_queue(void *queue) {
    free(((Queue *)queue)->serials.at);
    free(queue);
}

static Queue *queue_of(Matching *matching, Stack stack) {
    Details details = stack_details(stack);
    Buffer key = {0};
    buffer_put(&key, stack.item->id, 4);
    if (matching->likeness == SAME_TEXT) {
        buffer_put_sized(&key, data_text(details.data), 2);
        details.data = NULL;
    }
    details_put_key(&key,
                    matching->likeness == SAME_DATA ? (Details){.data = details.data} : details);
    Queue *queue = map_get(&matching->queues, buffer_slice(&key));
    if (queue == NULL) {
        queue = NEW(Queue);
        map_put(&matching->queues, buffer_slice(&key), queue);
    }
    buffer_free(&key);
    return queue;
}

static bool is_unmatched(const Matching *matching, Stack stack) {
    return stack.serial && !map_get(&matching->kept, MAP_KEY(stack.serial));
}

static void offer(Matching *matching, Stack old) {
    if (is_unmatched(matching, old)) {
        Queue *queue = queue_of(matching, old);
        LIST_ADD(queue->serials, old.serial);
    }
    for (uint32_t i = 0; i < stack_length(old); i++) {
        offer(matching, stack_inside(old, i));
    }
}

// The caller releases it.
static Stack match(Matching *matching, Stack stack) {
    Queue *queue = is_unmatched(matching, stack) ? queue_of(matching, stack) : NULL;
    if (queue && queue->next < queue->serials.count) {
        stack.serial = queue->serials.at[queue->next++];
        map_put(&matching->kept, MAP_KEY(stack.serial), matching);
    }
    Stack contents[BAG_SLOTS_MAX];
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        contents[i] = match(matching, stack_inside(stack, i));
    }
    return stack_with_contents(stack, contents, stack_length(stack));
}

static void match_all(Matching *matching, Txn *txn, const Inventory *next) {
    for (Walk walk = walk_over(txn, next, PURPOSES_ALL); walk_next(&walk);) {
        if (container_is_window(walk.ref.container)) {
            continue;
        }
        Stack matched = match(matching, walk.stack);
        if (!stacks_are_equal(matched, walk.stack)) {
            txn_write(txn, walk.ref, matched);
        }
        stack_release(matched);
    }
}

void import_keep_serials(Txn *txn, const Inventory *present, const Inventory *next) {
    Matching matching = {0};
    for (; matching.likeness < LIKENESSES; matching.likeness++) {
        for (Walk walk = walk_over(&CONFIRMED, present, PURPOSES_ALL); walk_next(&walk);) {
            if (!container_is_window(walk.ref.container)) {
                offer(&matching, walk.stack);
            }
        }
        if (map_count(&matching.queues)) {
            match_all(&matching, txn, next);
        }
        map_clear(&matching.queues, destroy_queue);
    }
    map_clear(&matching.kept, NULL);
}
