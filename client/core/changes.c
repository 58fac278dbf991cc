// Turns the difference between two states of an inventory into change events.
#include "client.h"

typedef struct {
    CofferClient *client;
    int64_t handle;
    Map items; // those that came or went
} Comparison;

static void report_units(Comparison *comparison, CofferEventType type, Slice key, int64_t index,
                         const CofferItem *item, int64_t count) {
    if (count <= 0) {
        return;
    }
    QueuedEvent *event = event_add(comparison->client, type);
    event_set_slot(event, comparison->handle, key, index);
    event->shown.item = item;
    event->shown.count = count;
    if (!map_get(&comparison->items, slice_of(item->key))) {
        map_put(&comparison->items, slice_of(item->key), (void *)item);
    }
}

// Either container may be NULL.
static void compare_containers(Comparison *comparison, const Container *before,
                               const Container *after) {
    Slice key = slice_of(after ? after->key : before->key);
    int64_t length = MAX_OF(coffer_container_length(before), coffer_container_length(after));
    bool is_changed = coffer_container_capacity(before) != coffer_container_capacity(after);
    for (int64_t i = 0; i < length; i++) {
        CofferStack was = coffer_container_stack(before, i);
        CofferStack now = coffer_container_stack(after, i);
        int64_t stayed = was.item == now.item ? MIN_OF(was.count, now.count) : 0;
        report_units(comparison, COFFER_EVENT_ITEM_REMOVED, key, i, was.item, was.count - stayed);
        report_units(comparison, COFFER_EVENT_ITEM_ADDED, key, i, now.item, now.count - stayed);
        is_changed |= was.count != stayed || now.count != stayed;
    }
    if (is_changed) {
        event_set_slot(event_add(comparison->client, COFFER_EVENT_CONTAINER_CHANGED),
                       comparison->handle, key, -1);
    }
}

static void compare_totals(const Comparison *comparison, const Inventory *before,
                           const Inventory *after) {
    MAP_EACH (entry, comparison->items) {
        const Item *item = map_value(entry);
        if (coffer_count(before, item) != coffer_count(after, item)) {
            CofferEvent *event = &event_add(comparison->client, COFFER_EVENT_TOTAL_CHANGED)->shown;
            event->slot.inventory = comparison->handle;
            event->item = item;
            event->count = coffer_count(after, item);
            event->value = coffer_count(before, item);
        }
    }
}

void changes_report(CofferClient *client, int64_t handle, const Inventory *before,
                    const Inventory *after) {
    Comparison comparison = {.client = client, .handle = handle};
    LIST_EACH (i, after->containers) {
        const Container *container = after->containers.at[i];
        compare_containers(&comparison, coffer_find_container(before, container->key), container);
    }
    for (size_t i = 0; before && i < before->containers.count; i++) {
        if (!coffer_find_container(after, before->containers.at[i]->key)) {
            compare_containers(&comparison, before->containers.at[i], NULL);
        }
    }
    compare_totals(&comparison, before, after);
    map_clear(&comparison.items, NULL);
}
