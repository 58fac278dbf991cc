// Checks that the library keeps following, and that its change events for what it follows add up,
// even across links.
#include "actor.h"

#include <string.h>

static FollowedUnits *units_under(const Actor *actor, int64_t handle) {
    LIST_EACH (i, actor->followed_units) {
        if (actor->followed_units.at[i].handle == handle) {
            return &actor->followed_units.at[i];
        }
    }
    return NULL;
}

void following_note_answer(Actor *actor, const CofferEvent *answer, Awaited awaited) {
    if (awaited.follows && answer->reason == COFFER_OK && answer->value &&
        answer->request > actor->last_unfollows[awaited.holder]) {
        actor->follow_handles[awaited.holder] = answer->value;
    }
}

void following_note_event(Actor *actor, const CofferEvent *event) {
    FollowedUnits *followed = units_under(actor, event->slot.inventory);
    if (followed && event->type == COFFER_EVENT_ITEM_ADDED) {
        followed->units += event->count;
    } else if (followed && event->type == COFFER_EVENT_ITEM_REMOVED) {
        followed->units -= event->count;
    } else if (event->type == COFFER_EVENT_ENDED) {
        memset(actor->follow_handles, 0, sizeof actor->follow_handles);
    }
    for (int holder = 0; event->type == COFFER_EVENT_FOLLOW_ENDED && holder < FIRST_PILE;
         holder++) {
        if (actor->follow_handles[holder] == event->slot.inventory) {
            actor->follow_handles[holder] = 0;
        }
    }
}

void following_check_units(Actor *actor, const Expectation *expectation) {
    for (size_t i = actor->followed_units.count; i-- > 0;) {
        if (!coffer_inventory(actor->client, actor->followed_units.at[i].handle)) {
            actor->followed_units.at[i] = actor->followed_units.at[--actor->followed_units.count];
        }
    }
    for (int i = 0; expectation->has_view && i < expectation->followed.count; i++) {
        int64_t handle = expectation->followed.at[i].handle;
        FollowedUnits now = {handle, units_in(coffer_inventory(actor->client, handle)),
                             actor->peer.link};
        FollowedUnits *known = units_under(actor, handle);
        if (known == NULL) {
            LIST_ADD(actor->followed_units, now);
            continue;
        }
        CHECK("mirror", known->units == now.units,
              "the change events do not add up to the slots of %s",
              holder_name(expectation->followed.at[i].holder).text);
        actor->world->coverage->seen[SEEN_FOLLOWED_AGAIN] += known->link != now.link;
        *known = now;
    }
}

static bool has_handle(const FollowedHolders *followed, int64_t handle) {
    for (int i = 0; i < followed->count; i++) {
        if (followed->at[i].handle == handle) {
            return true;
        }
    }
    return false;
}

bool following_check_kept_up(const Actor *actor, const char *promise,
                             const FollowedHolders *followed) {
    bool follows_any = false;
    for (int holder = 0; holder < FIRST_PILE; holder++) {
        int64_t handle = actor->follow_handles[holder];
        CHECK(promise, handle == 0 || has_handle(followed, handle),
              "link %" PRIu64 " does not follow %s, and has not said so", actor->peer.link,
              HOLDER_NAMES[holder]);
        follows_any |= handle != 0;
    }
    return follows_any;
}
