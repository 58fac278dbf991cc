#include "client.h"

#include <string.h>

// Where the inventory with that handle belongs; NULL if it does not belong at all.
static Inventory **place_for(CofferClient *client, OpenChest arrived) {
    Reach *reach = &client->mirror.reach;
    if (arrived.handle == OWN_INVENTORY) {
        return arrived.inventory->kind == OWNER_PLAYER ? &reach->own : NULL;
    }
    for (size_t i = 0; i < reach->chest_count; i++) {
        if (reach->chests[i].handle == arrived.handle) {
            return &reach->chests[i].inventory;
        }
    }
    if (reach->chest_count == OPEN_CHESTS_MAX) {
        return NULL;
    }
    QueuedEvent *event = event_add(client, COFFER_EVENT_CHEST_OPENED);
    event->shown.slot.inventory = arrived.handle;
    event_set_text(event, slice_of(arrived.inventory->name));
    reach->chests[reach->chest_count] = (OpenChest){.handle = arrived.handle};
    return &reach->chests[reach->chest_count++].inventory;
}

void mirror_apply(CofferClient *client, const WireSnapshot *snapshot, OpenChest *inventories,
                  size_t count) {
    Mirror *mirror = &client->mirror;
    prediction_forget(mirror);
    mirror->last_sequence = snapshot->last_sequence;
    CofferCue cue = COFFER_CUE_NONE;
    for (OpenChest *arrived = inventories; count--; arrived++) {
        Inventory **place = place_for(client, *arrived);
        if (place == NULL) {
            continue;
        }
        changes_report(client, arrived->handle, *place, arrived->inventory);
        if (arrived->handle == OWN_INVENTORY) {
            cue = cue_for(&mirror->cues, *place, arrived->inventory);
        }
        inventory_destroy(*place);
        *place = arrived->inventory;
        arrived->inventory = NULL;
    }
    mirror->cues.has_seen_snapshot = true;
    event_add(client, COFFER_EVENT_SNAPSHOT)->shown.cause = (CofferCause)snapshot->cause;
    if (cue != COFFER_CUE_NONE) {
        event_add(client, COFFER_EVENT_CUE)->shown.cue = cue;
    }
}

void mirror_close(CofferClient *client, int64_t handle, Reason reason) {
    Reach *reach = &client->mirror.reach;
    for (size_t i = 0; i < reach->chest_count; i++) {
        OpenChest *chest = &reach->chests[i];
        if (chest->handle == handle) {
            QueuedEvent *event = event_add(client, COFFER_EVENT_CHEST_CLOSED);
            event->shown.slot.inventory = handle;
            event->shown.reason = (CofferReason)reason;
            event_set_text(event, slice_of(chest->inventory->name));
            prediction_forget(&client->mirror);
            inventory_destroy(chest->inventory);
            memmove(chest, chest + 1, (--reach->chest_count - i) * sizeof *chest);
            return;
        }
    }
}

void mirror_disconnected(CofferClient *client, Reason reason) {
    Mirror *mirror = &client->mirror;
    while (mirror->reach.chest_count) {
        mirror_close(client, mirror->reach.chests[0].handle, reason);
    }
    mirror->cues.has_seen_snapshot = false;
}

static void rebase(Inventory **inventory, Catalog *catalog) {
    Inventory *old = *inventory;
    *inventory = old ? inventory_rebase(old, catalog) : NULL;
    inventory_destroy(old);
}

void mirror_rebase(CofferClient *client, Catalog *catalog) {
    Reach *reach = &client->mirror.reach;
    prediction_forget(&client->mirror);
    rebase(&reach->own, catalog);
    for (size_t i = 0; i < reach->chest_count; i++) {
        rebase(&reach->chests[i].inventory, catalog);
    }
}

void mirror_free(CofferClient *client) {
    Mirror *mirror = &client->mirror;
    REQUIRE(mirror->reach.chest_count == 0);
    prediction_forget(mirror);
    txn_free(&mirror->prediction);
    inventory_destroy(mirror->reach.own);
    mirror->reach.own = NULL;
}
