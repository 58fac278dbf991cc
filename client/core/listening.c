// The game's events. The client listens again on each new link, and passes over what it has heard.
#include "client.h"

static Section listen_section(const Listening *listening) {
    return *SECTION_OF(LISTEN, listen, slice_of(listening->consumer), .after = listening->heard);
}

CofferRequest coffer_listen(CofferClient *client, const char *consumer) {
    bool is_sound = is_name(slice_of(consumer));
    if (is_sound && !slice_is(slice_of(consumer), client->listening.consumer)) {
        client->listening = (Listening){.begins_with = client->requests.last_sequence + 1};
        slice_copy_text(slice_of(consumer), client->listening.consumer,
                        sizeof client->listening.consumer);
    }
    Section listen = listen_section(&client->listening);
    return requests_make(client, &listen, is_sound ? REASON_OK : REASON_BAD_NAME);
}

void listening_resume(CofferClient *client) {
    if (client->listening.consumer[0]) {
        Section listen = listen_section(&client->listening);
        requests_make_own(client, &listen);
    }
}

CofferRequest coffer_confirm(CofferClient *client, const char *consumer, int64_t number) {
    return requests_make(client, SECTION_OF(CONFIRM, confirm, slice_of(consumer), .number = number),
                         REASON_OK);
}

CofferRequest coffer_forget_consumer(CofferClient *client, const char *consumer) {
    if (slice_is(slice_of(consumer), client->listening.consumer)) {
        client->listening = (Listening){0}; // or the next link would make it again
    }
    return requests_make(client, SECTION_OF(FORGET, forget, .consumer = slice_of(consumer)),
                         REASON_OK);
}

void listening_heard(CofferClient *client, const WireEvent *heard) {
    Tags tags;
    bool has_begun = !coffer_pending(client) ||
                     requests_at(&client->requests, 0)->sequence > client->listening.begins_with;
    if (!has_begun || heard->number <= client->listening.heard || !client->listening.consumer[0]) {
        return;
    }
    client->listening.heard = heard->number;
    if (heard->kind > EVENT_EXPIRED || tags_unpack(heard->tags, &tags)) {
        return; // from a newer server
    }
    QueuedEvent *event = event_add(client, (CofferEventType)(COFFER_EVENT_USED + heard->kind));
    event->stack = stack_create(catalog_item_or_placeholder(client->catalog, heard->item),
                                heard->count, &tags);
    event->stack.serial = heard->serial;
    event->shown.stack = public_stack(event->stack);
    event->shown.item = event->stack.item;
    event->shown.count = heard->count;
    event->shown.value = heard->number;
    event->shown.player = event->player =
        heard->player.size ? slice_alloc_text(heard->player) : NULL;
    event->shown.pile = event->pile = heard->pile.size ? slice_alloc_text(heard->pile) : NULL;
    event_set_text(event, heard->data);
}
