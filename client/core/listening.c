// The game's events and news. The client listens again on each new link, and passes over what it
// has heard.
#include "core/client.h"

#include <string.h>

static Section listen_section(const Subscription *subscription) {
    return *SECTION_OF(LISTEN, listen, slice_of(subscription->consumer), subscription->heard,
                       .exact = subscription->is_exact);
}

// Whether, once it is accepted, the events simply go on from the last that was heard.
static bool continues(const Listening *listening, const Subscription *next) {
    return listening->agreed.is_on && next->is_on && !next->is_exact &&
           strcmp(next->consumer, listening->agreed.consumer) == 0;
}

static bool is_switching(const Listening *listening) {
    LIST_EACH (i, listening->asked) {
        if (!continues(listening, &listening->asked.at[i])) {
            return true;
        }
    }
    return false;
}

static CofferRequest listen_as(CofferClient *client, const char *consumer, Subscription next) {
    Listening *listening = &client->listening;
    if (consumer && !is_name(slice_of(consumer))) {
        return requests_make(client, &(Section){.type = SECTION_LISTEN}, REASON_BAD_NAME);
    }
    slice_copy_text(slice_of(consumer), next.consumer, sizeof next.consumer);
    if (continues(listening, &next) && !is_switching(listening)) {
        next.heard = listening->agreed.heard;
    }
    bool is_real = requests_next_is_real(&client->requests);
    Section listen = listen_section(&next);
    next.request = requests_make(client, &listen, REASON_OK);
    if (is_real && requests_find_last(&client->requests, next.request)) {
        LIST_ADD(listening->asked, next);
    }
    return next.request;
}

CofferRequest coffer_listen(CofferClient *client, const char *consumer) {
    return listen_as(client, consumer, (Subscription){.is_on = true});
}

CofferRequest coffer_replay(CofferClient *client, const char *consumer, int64_t after) {
    return listen_as(client, consumer ? consumer : "",
                     (Subscription){.is_on = true, .is_exact = true, .heard = after});
}

void listening_resume(CofferClient *client, PendingList *repeats) {
    const Subscription *agreed = &client->listening.agreed;
    if (agreed->is_on) {
        Section listen = listen_section(agreed);
        LIST_ADD(*repeats, requests_repeat(client, agreed->request, &listen));
    }
}

static void release_held(CofferClient *client) {
    Buffer held = client->listening.held;
    client->listening.held = (Buffer){0};
    Section event;
    for (Reader events = reader_of(buffer_slice(&held));
         events.rest.size && !wire_get(&events, &event);) {
        listening_heard(client, &event.event);
    }
    buffer_free(&held);
}

void listening_answered(CofferClient *client, const WireAnswer *answer) {
    Listening *listening = &client->listening;
    if (listening->asked.count == 0 || listening->asked.at[0].request != answer->sequence) {
        return;
    }
    Subscription next = listening->asked.at[0];
    memmove(listening->asked.at, listening->asked.at + 1, --listening->asked.count * sizeof next);
    if (answer->reason == REASON_OK && !continues(listening, &next)) {
        next.is_exact = false;
        listening->agreed = next;
        listening->held.size = 0;
    }
    release_held(client);
}

void listening_session_ended(Listening *listening) {
    // A first listen holds from now on, though its answer never came.
    LIST_EACH (i, listening->asked) {
        if (!listening->agreed.is_on && !listening->asked.at[i].is_exact) {
            listening->agreed = listening->asked.at[i];
        }
    }
    listening->asked.count = 0;
    listening->agreed.heard = 0; // a backup may have been restored
}

void listening_free(Listening *listening) {
    free(listening->asked.at);
    buffer_free(&listening->held);
    *listening = (Listening){0};
}

CofferRequest coffer_forget_consumer(CofferClient *client, const char *consumer) {
    Listening *listening = &client->listening;
    for (size_t i = 0; i <= listening->asked.count && requests_next_is_real(&client->requests);
         i++) {
        Subscription *each =
            i < listening->asked.count ? &listening->asked.at[i] : &listening->agreed;
        if (each->consumer[0] && slice_is(slice_of(consumer), each->consumer)) {
            // Or the next link would make it again.
            *each = (Subscription){.request = each->request};
        }
    }
    return requests_make(client, SECTION_OF(FORGET, forget, .consumer = slice_of(consumer)),
                         REASON_OK);
}

static Slice text_of(const WireEvent *event) {
    switch (event->kind) {
    case EVENT_BOUGHT:
    case EVENT_SOLD:
        return event->shop;
    case EVENT_TRADED:
        return event->partner;
    case EVENT_ROLLED:
        return event->table;
    default:
        return event->recipe.size ? event->recipe : event->data;
    }
}

void listening_heard(CofferClient *client, const WireEvent *heard) {
    Subscription *agreed = &client->listening.agreed;
    if (heard->number <= agreed->heard || !agreed->consumer[0]) {
        return;
    }
    if (is_switching(&client->listening)) {
        wire_put(&client->listening.held, &(Section){.type = SECTION_EVENT, .event = *heard});
        return;
    }
    agreed->heard = heard->number;
    TagSet tags;
    if (heard->kind > EVENT_ROLLED || tags_unpack(heard->tags, &tags)) {
        return; // from a newer server
    }
    QueuedEvent *event = event_add(client, (CofferEventType)(COFFER_EVENT_USED + heard->kind));
    if (heard->item.size && heard->count) {
        const Item *item = catalog_item_or_placeholder(client->catalog, heard->item);
        Details details = {tags_of(&tags), data_create(heard->stack_data), heard->bound_to};
        event->stack = stack_with_details((Stack){item, heard->count, heard->serial}, details);
        data_release(details.data);
    }
    listing_take_made(&event->listing, client->catalog, heard->made);
    listing_take_rolled(&event->listing, client->catalog, heard->rolled);
    listing_take_exchange(&event->listing, client->catalog, heard);
    event->shown.stack = public_stack(event->stack);
    event->shown.item = event->stack.item;
    event->shown.count = heard->count;
    event->shown.serial = heard->serial;
    event->shown.value = heard->number;
    event_set_names(event, heard->player, heard->chest);
    event_set_text(event, text_of(heard));
    event_set_slot(event, OWN_INVENTORY, heard->container,
                   heard->container.size ? heard->slot : -1);
    event_set_bytes(event, heard->bytes);
}

void listening_heard_news(CofferClient *client, const WireNews *news) {
    if (client->listening.agreed.is_on && news->kind <= NEWS_CLOSED) {
        QueuedEvent *event =
            event_add(client, (CofferEventType)(COFFER_EVENT_PLAYER_ARRIVED + news->kind));
        event->shown.reason = (CofferReason)reason_from_wire(news->reason);
        event_set_names(event, news->player, news->chest);
    }
}
