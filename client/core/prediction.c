// Replays the unanswered requests over the confirmed slots, with the server's own rules. Any news
// from the server throws the result away, so a wrong guess needs no correcting.
#include "core/client.h"
#include "proto/codec.h"
#include "rules/belt.h"
#include "rules/judging.h"

static void predict(CofferClient *client, const Pending *pending) {
    Mirror *mirror = &client->mirror;
    if (pending->sequence <= mirror->last_sequence || pending->catalog != client->catalog->hash) {
        return;
    }
    Reader body = reader_of(buffer_slice(&pending->body));
    Section section;
    while (wire_get(&body, &section) == REASON_OK && section.type == SECTION_GUARD) {
        const Inventory *guarded = reach_inventory(&mirror->reach, section.guard.inventory);
        if (guarded == NULL || guarded->revision > section.guard.revision) {
            return;
        }
    }
    // Getting a serial is a change, after which a container sorts and the belt fills.
    mirror->last_stand_in = txn_mark(&mirror->prediction) ? mirror->last_stand_in : INT64_MIN;
    mirror->prediction.last_serial = &mirror->last_stand_in;
    mirror->prediction.now_ms = coffer_clock_ms(client);
    // Any other option is no operation to the rules, so a dry run changes nothing.
    PlayerAction action = {&mirror->prediction, client->catalog, &mirror->reach, &mirror->flags};
    size_t mark = txn_mark(&mirror->prediction);
    if (action_run(&action, &section) || judge_writes(&mirror->prediction, mark, &mirror->reach)) {
        txn_rewind(&mirror->prediction, mark);
    } else if (section.type == SECTION_SELECT) {
        mirror->selected = (SlotRef){mirror->reach.own->hotbar, (uint32_t)section.select.slot};
    }
}

static void prediction_update(CofferClient *client) {
    Mirror *mirror = &client->mirror;
    size_t count = MIN_OF(coffer_pending(client), ANSWER_WINDOW);
    while (mirror->reach.own && mirror->predicted < count) {
        predict(client, requests_at(&client->requests, mirror->predicted++));
    }
}

Stack prediction_of_cursor(CofferClient *client) {
    const Inventory *own = client->mirror.reach.own;
    prediction_update(client);
    return own ? txn_read(&client->mirror.prediction, inventory_cursor(own)) : (Stack){0};
}

CofferStack coffer_predicted(CofferClient *client, CofferSlot slot) {
    prediction_update(client);
    const Txn *txn = &client->mirror.prediction;
    const Inventory *inventory = coffer_inventory(client, slot.inventory);
    SlotRef ref;
    bool exists = inventory &&
                  !inventory_find_slot(txn, inventory, slice_of(slot.container), slot.index, &ref);
    return public_stack(exists ? txn_read(txn, ref) : (Stack){0});
}

int64_t coffer_predicted_count(CofferClient *client, int64_t inventory, const CofferItem *item) {
    prediction_update(client);
    const Inventory *counted = coffer_inventory(client, inventory);
    return counted && item
               ? inventory_total(&client->mirror.prediction, counted, item, PURPOSES_CARRIED)
               : 0;
}

double coffer_predicted_weight(CofferClient *client, int64_t inventory) {
    prediction_update(client);
    const Inventory *weighed = coffer_inventory(client, inventory);
    return weighed ? public_weight(inventory_weight(&client->mirror.prediction, weighed)) : 0;
}

CofferSlot coffer_predicted_belt(CofferClient *client, int64_t belt_slot) {
    prediction_update(client);
    const Inventory *own = client->mirror.reach.own;
    return public_slot(own ? belt_find(&client->mirror.prediction, own, belt_mark(own, belt_slot))
                           : (SlotRef){0});
}

CofferSlot coffer_predicted_hand(CofferClient *client) {
    prediction_update(client);
    const Mirror *mirror = &client->mirror;
    return public_slot(mirror->selected.container || !mirror->reach.own
                           ? mirror->selected
                           : inventory_hand(&mirror->prediction, mirror->reach.own));
}
