// The game's events and news. The client listens again on each new link, and passes over what it
// has heard.
#include "client.h"

#include <string.h>

static Section listen_section(const Listening *listening) {
    return *SECTION_OF(LISTEN, listen, slice_of(listening->consumer), listening->heard,
                       .exact = listening->is_exact);
}

static CofferRequest listen_as(CofferClient *client, const char *consumer, Listening next) {
    Listening *listening = &client->listening;
    if (consumer && !is_name(slice_of(consumer))) {
        return requests_make(client, &(Section){.type = SECTION_LISTEN}, REASON_BAD_NAME);
    }
    slice_copy_text(slice_of(consumer), next.consumer, sizeof next.consumer);
    next.begins_with = client->requests.last_sequence + 1;
    if (listening->is_on && !next.is_exact && slice_is(slice_of(consumer), listening->consumer)) {
        next = *listening;
    }
    bool is_real = requests_next_is_real(&client->requests);
    Section listen = listen_section(&next);
    CofferRequest request = requests_make(client, &listen, REASON_OK);
    bool is_another = next.begins_with == request;
    if (is_real && is_another && requests_find_last(&client->requests, request)) {
        LIST_ADD(client->listened, *listening);
        *listening = next;
    }
    return request;
}

CofferRequest coffer_listen(CofferClient *client, const char *consumer) {
    return listen_as(client, consumer, (Listening){.is_on = true});
}

CofferRequest coffer_replay(CofferClient *client, const char *consumer, int64_t after) {
    return listen_as(client, consumer ? consumer : "",
                     (Listening){.is_on = true, .is_exact = true, .heard = after});
}

// It goes first, so that no request is answered ahead of the events that were missed.
void listening_resume(CofferClient *client) {
    const Listening *listening = &client->listening;
    if (listening->is_on && !requests_are_pending(&client->requests, listening->begins_with)) {
        Section listen = listen_section(listening);
        requests_repeat_ahead(client, listening->begins_with, &listen);
    }
}

void listening_answered(CofferClient *client, const WireAnswer *answer) {
    Listening *listening = &client->listening;
    Listening *earlier = client->listened.at;
    size_t count = client->listened.count;
    if (count == 0) {
        return;
    }
    // Answers come in order, so the first that was replaced is settled, and this may be the next.
    Listening *next = count > 1 ? &earlier[1] : listening;
    if (answer->sequence != next->begins_with) {
        return;
    }
    next->is_exact = false;
    *next = answer->reason ? earlier[0] : *next;
    memmove(earlier, earlier + 1, --client->listened.count * sizeof *earlier);
    if (answer->reason && count == 1 && listening->is_on) {
        // Its events were passed over meanwhile, so they are asked for again.
        Section listen = listen_section(listening);
        listening->begins_with = requests_make_own(client, &listen);
    }
}

CofferRequest coffer_confirm(CofferClient *client, const char *consumer, int64_t number) {
    return requests_make(client, SECTION_OF(CONFIRM, confirm, slice_of(consumer), .number = number),
                         REASON_OK);
}

CofferRequest coffer_forget_consumer(CofferClient *client, const char *consumer) {
    for (size_t i = 0; i <= client->listened.count && requests_next_is_real(&client->requests);
         i++) {
        Listening *each = i < client->listened.count ? &client->listened.at[i] : &client->listening;
        if (each->consumer[0] && slice_is(slice_of(consumer), each->consumer)) {
            // Or the next link would make it again.
            *each = (Listening){.begins_with = each->begins_with};
        }
    }
    return requests_make(client, SECTION_OF(FORGET, forget, .consumer = slice_of(consumer)),
                         REASON_OK);
}

void listening_heard(CofferClient *client, const WireEvent *heard) {
    Tags tags;
    bool has_begun = !requests_are_pending(&client->requests, client->listening.begins_with);
    if (!has_begun || heard->number <= client->listening.heard || !client->listening.consumer[0]) {
        return;
    }
    client->listening.heard = heard->number;
    if (heard->kind > EVENT_NOTED || tags_unpack(heard->tags, &tags)) {
        return; // from a newer server
    }
    QueuedEvent *event = event_add(client, (CofferEventType)(COFFER_EVENT_USED + heard->kind));
    if (heard->item.size && heard->count) {
        event->stack = stack_create(catalog_item_or_placeholder(client->catalog, heard->item),
                                    heard->count, &tags);
        event->stack.serial = heard->serial;
    }
    event->shown.stack = public_stack(event->stack);
    event->shown.item = event->stack.item;
    event->shown.count = heard->count;
    event->shown.serial = heard->serial;
    event->shown.value = heard->number;
    event_set_names(event, heard->player, heard->chest);
    event_set_text(event, heard->recipe.size ? heard->recipe : heard->data);
    event_set_slot(event, OWN_INVENTORY, heard->container,
                   heard->container.size ? heard->slot : -1);
    event_set_bytes(event, heard->bytes);
}

void listening_heard_news(CofferClient *client, const WireNews *news) {
    if (client->listening.is_on && news->kind <= NEWS_CLOSED) {
        QueuedEvent *event =
            event_add(client, (CofferEventType)(COFFER_EVENT_PLAYER_ARRIVED + news->kind));
        event->shown.reason = (CofferReason)news->reason;
        event_set_names(event, news->player, news->chest);
    }
}
