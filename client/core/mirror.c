#include "core/client.h"
#include "formats/snapshot.h"
#include "formats/stack_bytes.h"

#include <string.h>

// The open chests, or what is watched.
typedef struct {
    OpenChest *at;
    size_t *count;
    size_t most;
    CofferEventType begins;
    CofferEventType ends;
} HandleList;

static HandleList list_of(Reach *reach, bool is_watched) {
    return is_watched ? (HandleList){reach->watched, &reach->watched_count, WATCHED_MAX,
                                     COFFER_EVENT_SHOWN, COFFER_EVENT_HIDDEN}
                      : (HandleList){reach->chests, &reach->chest_count, OPEN_CHESTS_MAX,
                                     COFFER_EVENT_CHEST_OPENED, COFFER_EVENT_CHEST_CLOSED};
}

static CofferEvent *announce(CofferClient *client, CofferEventType type, OpenChest subject) {
    QueuedEvent *event = event_add(client, type);
    event->shown.slot.inventory = subject.handle;
    event_set_text(event, slice_of(subject.inventory->name));
    return &event->shown;
}

// Where the inventory with that handle belongs; NULL if it does not belong at all.
static Inventory **place_for(CofferClient *client, OpenChest arrived) {
    bool is_watched = arrived.inventory->is_watched;
    if (arrived.inventory->is_followed) {
        return following_arrived(&client->following, arrived.handle);
    }
    if (!is_watched &&
        (arrived.handle == OWN_INVENTORY) != (arrived.inventory->kind == OWNER_PLAYER)) {
        return NULL;
    }
    if (arrived.handle == OWN_INVENTORY) {
        return is_watched ? NULL : &client->mirror.reach.own;
    }
    HandleList list = list_of(&client->mirror.reach, is_watched);
    for (size_t i = 0; i < *list.count; i++) {
        if (list.at[i].handle == arrived.handle) {
            return &list.at[i].inventory;
        }
    }
    if (*list.count == list.most) {
        return NULL;
    }
    announce(client, list.begins, arrived);
    list.at[*list.count] = (OpenChest){.handle = arrived.handle};
    return &list.at[(*list.count)++].inventory;
}

void mirror_apply(CofferClient *client, const WireSnapshot *snapshot, OpenChest *inventories,
                  size_t count) {
    Mirror *mirror = &client->mirror;
    prediction_forget(mirror);
    mirror->last_sequence = snapshot->last_sequence;
    if (snapshot->cause == CAUSE_JOIN && map_count(&mirror->flags)) {
        mirror_set_flags(client, (Packed){0});
    }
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
    event_add(client, COFFER_EVENT_SNAPSHOT)->shown.cause =
        (CofferCause)MIN_OF(snapshot->cause, CAUSE_OTHER);
    if (cue != COFFER_CUE_NONE) {
        event_add(client, COFFER_EVENT_CUE)->shown.cue = cue;
    }
}

void mirror_set_flags(CofferClient *client, Packed names) {
    Mirror *mirror = &client->mirror;
    prediction_forget(mirror);
    map_clear(&mirror->flags, NULL);
    for (WireName flag; wire_unpack(&names, FIELD_NAMES, &flag);) {
        map_remove(&mirror->flags, flag.name);
        map_put(&mirror->flags, flag.name, mirror);
    }
    event_add(client, COFFER_EVENT_FLAGS_CHANGED);
}

static void forget_permits(OpenChest *chest) {
    if (chest->permits) {
        free(chest->permits->at);
    }
    free(chest->permits);
    chest->permits = NULL;
}

static void add_permit(OpenChest *chest, const WirePermit *wire) {
    Permit permit = {.verbs = (unsigned)wire->verbs,
                     .quota = wire->quota,
                     .period = wire->period,
                     .left = wire->left,
                     .until_ms = wire->until_ms,
                     .is_shared = wire->shared};
    slice_copy_text(wire->container, permit.container, sizeof permit.container);
    if (chest->permits == NULL) {
        chest->permits = NEW(Permits);
    }
    LIST_ADD(*chest->permits, permit);
}

// The one without a container comes first, and replaces all that was known.
void mirror_set_permit(CofferClient *client, const WirePermit *permit) {
    Reach *reach = &client->mirror.reach;
    for (OpenChest *chest = reach->chests; chest < reach->chests + reach->chest_count; chest++) {
        if (chest->handle != permit->handle) {
            continue;
        }
        prediction_forget(&client->mirror);
        if (permit->container.size == 0) {
            forget_permits(chest);
            announce(client, COFFER_EVENT_PERMITS_CHANGED, *chest);
        }
        bool is_everything = permit->verbs == MAY_ALL && permit->quota == 0;
        if (permit->container.size ? chest->permits != NULL : !is_everything) {
            add_permit(chest, permit);
        }
    }
}

int64_t mirror_hash(const CofferClient *client) {
    Reach reach = client->mirror.reach;
    following_list_live(&client->following, &reach);
    int64_t hash = snapshot_hash(&reach);
    free(reach.followed);
    return hash;
}

void mirror_close(CofferClient *client, int64_t handle, Reason reason) {
    following_closed(client, handle, reason);
    if (handle == client->trade.handle) {
        trade_ended(client, reason);
    }
    for (int is_watched = 0; is_watched <= 1; is_watched++) {
        HandleList list = list_of(&client->mirror.reach, is_watched);
        for (size_t i = 0; i < *list.count; i++) {
            if (list.at[i].handle == handle) {
                announce(client, list.ends, list.at[i])->reason = (CofferReason)reason;
                prediction_forget(&client->mirror);
                inventory_destroy(list.at[i].inventory);
                forget_permits(&list.at[i]);
                memmove(&list.at[i], &list.at[i + 1], (--*list.count - i) * sizeof *list.at);
                return;
            }
        }
    }
}

void mirror_disconnected(CofferClient *client, Reason reason) {
    Mirror *mirror = &client->mirror;
    while (mirror->reach.chest_count) {
        mirror_close(client, mirror->reach.chests[0].handle, reason);
    }
    while (mirror->reach.watched_count) {
        mirror_close(client, mirror->reach.watched[0].handle, reason);
    }
    trade_ended(client, REASON_CONNECTION_LOST);
    mirror->cues.has_seen_snapshot = false;
}

void mirror_rebase(CofferClient *client, Catalog *catalog) {
    Reach *reach = &client->mirror.reach;
    prediction_forget(&client->mirror);
    trade_ended(client, REASON_STALE_CATALOG);
    convert_to_catalog(&reach->own, catalog);
    following_rebase(&client->following, catalog);
    for (size_t i = 0; i < reach->chest_count; i++) {
        convert_to_catalog(&reach->chests[i].inventory, catalog);
    }
    for (size_t i = 0; i < reach->watched_count; i++) {
        convert_to_catalog(&reach->watched[i].inventory, catalog);
    }
}

void mirror_free(CofferClient *client) {
    Mirror *mirror = &client->mirror;
    REQUIRE(mirror->reach.chest_count == 0);
    prediction_forget(mirror);
    txn_free(&mirror->prediction);
    map_clear(&mirror->flags, NULL);
    following_free(&client->following);
    trade_free(&client->trade);
    inventory_destroy(mirror->reach.own);
    mirror->reach.own = NULL;
}
