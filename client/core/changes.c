// Turns the difference between two states of an inventory into change events.
#include "core/client.h"

typedef struct {
    CofferClient *client;
    int64_t handle;
    Map items; // those that came or went
} Comparison;

static void report_units(Comparison *comparison, CofferEventType type, Slice key, int64_t index,
                         const CofferItem *item, int64_t count) {
    if (item == NULL || count <= 0) {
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

static void report_tier(const Comparison *comparison, Slice container, const char *was,
                        const char *now) {
    if (!slice_equal(slice_of(was), slice_of(now)) && comparison->handle == OWN_INVENTORY) {
        QueuedEvent *event = event_add(comparison->client, COFFER_EVENT_TIER_CHANGED);
        event_set_slot(event, OWN_INVENTORY, container, -1);
        event_set_text(event, slice_of(now));
    }
}

static void report_layout(CofferClient *client, const Inventory *inventory) {
    QueuedEvent *event = event_add(client, COFFER_EVENT_LAYOUT);
    event_set_text(event, slice_of(inventory->layout->key));
    LIST_EACH (i, inventory->containers) {
        const Container *container = inventory->containers.at[i];
        event->shown.count +=
            container->purpose == PURPOSE_STORAGE ? coffer_container_capacity(container) : 0;
    }
}

// Either container may be NULL.
static void compare_containers(Comparison *comparison, const Container *before,
                               const Container *after) {
    Slice key = slice_of(after ? after->key : before->key);
    int64_t length = MAX_OF(coffer_container_length(before), coffer_container_length(after));
    bool is_changed = coffer_container_capacity(before) != coffer_container_capacity(after) ||
                      coffer_container_is_locked(before) != coffer_container_is_locked(after);
    for (uint32_t i = 0; i < length; i++) {
        Stack was = before ? txn_read(&CONFIRMED, (SlotRef){(Container *)before, i}) : (Stack){0};
        Stack now = after ? txn_read(&CONFIRMED, (SlotRef){(Container *)after, i}) : (Stack){0};
        int64_t stayed = was.item == now.item ? MIN_OF(was.count, now.count) : 0;
        report_units(comparison, COFFER_EVENT_ITEM_REMOVED, key, i, was.item, was.count - stayed);
        report_units(comparison, COFFER_EVENT_ITEM_ADDED, key, i, now.item, now.count - stayed);
        is_changed |= !stacks_are_equal(was, now);
    }
    report_tier(comparison, key, coffer_container_tier(before), coffer_container_tier(after));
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
        compare_containers(&comparison,
                           before ? inventory_container(before, slice_of(container->key)) : NULL,
                           container);
    }
    for (size_t i = 0; before && i < before->containers.count; i++) {
        if (!inventory_container(after, slice_of(before->containers.at[i]->key))) {
            compare_containers(&comparison, before->containers.at[i], NULL);
        }
    }
    compare_totals(&comparison, before, after);
    report_tier(&comparison, (Slice){0}, coffer_weight_tier(before), coffer_weight_tier(after));
    if (handle == OWN_INVENTORY && before && before->layout != after->layout) {
        report_layout(client, after);
    }
    if (before && after->hotbar && inventory_selected(before) != inventory_selected(after)) {
        event_set_slot(event_add(client, COFFER_EVENT_SELECTED), handle,
                       slice_of(after->hotbar->key), inventory_selected(after));
    }
    map_clear(&comparison.items, NULL);
}

void changes_report_tag(CofferClient *client, const WireRetagged *retagged) {
    QueuedEvent *event =
        event_add(client, retagged->broke ? COFFER_EVENT_BROKE : COFFER_EVENT_TAG_CHANGED);
    event->shown.item = catalog_item_or_placeholder(client->catalog, retagged->item);
    event->shown.value = retagged->value;
    event->shown.serial = retagged->serial;
    event_set_text(event, retagged->tag);
}
