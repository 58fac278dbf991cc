#include "core/client.h"

typedef struct {
    int64_t handle; // which is also the first request that followed it
    Buffer owner;   // its kind, then its name
    Inventory *inventory;
    CofferRequest last_asked; // the last request about it
    bool is_wanted;
    bool is_live;
} Followed;

static Buffer key_of(OwnerName owner) {
    Buffer key = {0};
    buffer_put(&key, (uint64_t)owner.kind, 1);
    buffer_append(&key, owner.name);
    return key;
}

static Followed *find(const Following *following, CofferOwner owner) {
    Buffer key = key_of(private_owner(owner));
    Followed *followed = map_get(&following->by_owner, buffer_slice(&key));
    buffer_free(&key);
    return followed;
}

static void destroy(void *entry) {
    Followed *followed = entry;
    inventory_destroy(followed->inventory);
    buffer_free(&followed->owner);
    free(followed);
}

static void forget(Following *following, Followed *followed) {
    map_remove(&following->by_owner, buffer_slice(&followed->owner));
    destroy(map_remove(&following->by_handle, MAP_KEY(followed->handle)));
}

static void note_request(const CofferClient *client, Followed *followed, CofferRequest id) {
    requests_find_last(&client->requests, id)->follow = followed->handle;
    followed->last_asked = id;
}

CofferRequest coffer_follow(CofferClient *client, CofferOwner owner) {
    Following *following = &client->following;
    Followed *followed = find(following, owner);
    bool is_real = requests_next_is_real(&client->requests);
    int64_t handle = followed ? followed->handle : client->requests.last_sequence + 1;
    CofferRequest id = requests_make(
        client, SECTION_OF(FOLLOW, follow, private_owner(owner), .handle = handle), REASON_OK);
    if (!is_real || !requests_find_last(&client->requests, id)) {
        return id;
    }
    if (followed == NULL) {
        followed = NEW(Followed);
        *followed = (Followed){handle, key_of(private_owner(owner))};
        map_put(&following->by_handle, MAP_KEY(handle), followed);
        map_put(&following->by_owner, buffer_slice(&followed->owner), followed);
    }
    followed->is_wanted = true;
    note_request(client, followed, id);
    return id;
}

CofferRequest coffer_unfollow(CofferClient *client, CofferOwner owner) {
    Followed *followed =
        requests_next_is_real(&client->requests) ? find(&client->following, owner) : NULL;
    CofferRequest id = requests_make(
        client, SECTION_OF(UNFOLLOW, unfollow, .owner = private_owner(owner)), REASON_OK);
    if (followed) {
        followed->is_wanted = false;
    }
    if (followed && requests_find_last(&client->requests, id)) {
        note_request(client, followed, id);
    }
    return id;
}

const CofferInventory *coffer_followed(const CofferClient *client, CofferOwner owner) {
    const Followed *followed = find(&client->following, owner);
    return followed ? followed->inventory : NULL;
}

Inventory **following_place(const Following *following, int64_t handle) {
    Followed *followed = map_get(&following->by_handle, MAP_KEY(handle));
    return followed ? &followed->inventory : NULL;
}

Inventory **following_arrived(Following *following, int64_t handle) {
    Followed *followed = map_get(&following->by_handle, MAP_KEY(handle));
    if (followed) {
        followed->is_live = true;
    }
    return followed ? &followed->inventory : NULL;
}

void following_list_live(const Following *following, Reach *reach) {
    reach->followed = alloc_zeroed(map_count(&following->by_handle) + 1, sizeof(OpenChest));
    MAP_EACH (entry, following->by_handle) {
        const Followed *followed = map_value(entry);
        reach->followed[reach->followed_count] = (OpenChest){followed->handle, followed->inventory};
        reach->followed_count += followed->is_live;
    }
}

void following_resume(CofferClient *client, PendingList *repeats) {
    MAP_EACH (entry, client->following.by_handle) {
        Followed *followed = map_value(entry);
        Slice key = buffer_slice(&followed->owner);
        followed->is_live = false;
        if (requests_are_pending(&client->requests, followed->handle)) {
            continue;
        }
        // Until an unfollow has its turn, the requests before it count on the snapshots.
        if (followed->is_wanted || requests_are_pending(&client->requests, followed->last_asked)) {
            Section follow = *SECTION_OF(FOLLOW, follow, {key.data[0], slice_from(key, 1)},
                                         .handle = followed->handle);
            Pending repeat = requests_repeat(client, followed->handle, &follow);
            repeat.follow = followed->handle;
            LIST_ADD(*repeats, repeat);
        } else {
            forget(&client->following, followed);
        }
    }
}

// It stays listed while a later request may follow it again.
static void end(CofferClient *client, Followed *followed, Reason reason, bool is_asked_again) {
    if (followed->inventory && reason) {
        QueuedEvent *event = event_add(client, COFFER_EVENT_FOLLOW_ENDED);
        event->shown.slot.inventory = followed->handle;
        event->shown.reason = (CofferReason)reason;
        event_set_text(event, slice_of(followed->inventory->name));
    }
    inventory_destroy(followed->inventory);
    followed->inventory = NULL;
    followed->is_live = false;
    if (!is_asked_again) {
        forget(&client->following, followed);
    }
}

void following_answered(CofferClient *client, const Pending *request, const WireAnswer *answer) {
    Followed *followed = map_get(&client->following.by_handle, MAP_KEY(request->follow));
    if (followed && followed->is_live && answer->reason) {
        followed->is_wanted |= followed->last_asked == request->sequence; // the server goes on
        return;
    }
    bool has_followed = answer->reason == REASON_OK && answer->value;
    if (followed && !has_followed) {
        CofferRequest next = request->repeats ? request->sequence : request->sequence + 1;
        end(client, followed, reason_from_wire(answer->reason), followed->last_asked >= next);
    }
}

void following_closed(CofferClient *client, int64_t handle, Reason reason) {
    Followed *followed = map_get(&client->following.by_handle, MAP_KEY(handle));
    if (followed) {
        end(client, followed, reason,
            requests_are_pending(&client->requests, followed->last_asked));
    }
}

void following_rebase(Following *following, Catalog *catalog) {
    MAP_EACH (entry, following->by_handle) {
        convert_to_catalog(&((Followed *)map_value(entry))->inventory, catalog);
    }
}

void following_free(Following *following) {
    map_clear(&following->by_owner, NULL);
    map_clear(&following->by_handle, destroy);
}
