#include "core/client.h"

QueuedEvent *event_add(CofferClient *client, CofferEventType type) {
    Events *events = &client->events;
    QueuedEvent *event = NEW(QueuedEvent);
    event->shown = (CofferEvent){.type = type, .slot = {.index = -1}, .text = "", .bytes = ""};
    if (events->first) {
        events->last->next = event;
    } else {
        events->first = event;
    }
    events->last = event;
    return event;
}

void event_set_slot(QueuedEvent *event, int64_t inventory, Slice container, int64_t index) {
    slice_copy_text(container, event->container, sizeof event->container);
    event->shown.slot = (CofferSlot){inventory, container.size ? event->container : NULL, index};
}

void event_set_text(QueuedEvent *event, Slice text) {
    if (text.size) {
        event->shown.text = event->text = slice_alloc_text(text);
    }
}

void event_set_names(QueuedEvent *event, Slice player, Slice chest) {
    event->shown.player = event->player = player.size ? slice_alloc_text(player) : NULL;
    event->shown.chest = event->chest = chest.size ? slice_alloc_text(chest) : NULL;
}

void event_set_bytes(QueuedEvent *event, Slice bytes) {
    event->shown.bytes = event->bytes = slice_alloc_text(bytes);
    event->shown.size = bytes.size;
}

static const CofferEvent *advance(Events *events) {
    if (events->polled) {
        inventory_destroy(events->polled->inspected);
        stack_release(events->polled->stack);
        catalog_destroy(events->polled->retired);
        free(events->polled->player);
        free(events->polled->chest);
        free(events->polled->bytes);
        listing_free(&events->polled->listing);
        free(events->polled->text);
        free(events->polled);
    }
    events->polled = events->first;
    if (events->polled == NULL) {
        return NULL;
    }
    events->first = events->polled->next;
    return &events->polled->shown;
}

const CofferEvent *client_next_event(CofferClient *client) {
    QueuedEvent *polled = client->events.polled;
    if (polled) {
        download_discard(&client->download, polled->retired);
        polled->retired = NULL;
    }
    return advance(&client->events);
}

void events_free(Events *events) {
    while (advance(events)) {
    }
}
