// Checks what the library shows its game: slots, answers, predictions, cues and change events.
#include "actor.h"
#include "client_core.h"

#include <string.h>

static void picture_of_client(Picture *picture, CofferClient *client, int64_t handle,
                              bool predicted) {
    const CofferInventory *inventory = coffer_inventory(client, handle);
    picture_start(picture, handle, coffer_inventory_revision(inventory));
    const CofferContainer *container;
    for (size_t c = 0; (container = coffer_container(inventory, c)); c++) {
        const char *key = coffer_container_key(container);
        picture_add(picture, (Line){slice_of(key), .count = coffer_container_capacity(container)});
        for (int64_t i = 0; i < coffer_container_length(container); i++) {
            CofferStack stack = predicted ? coffer_predicted(client, coffer_slot(handle, key, i))
                                          : coffer_container_stack(container, i);
            if (stack.item) {
                Slice item = slice_of(coffer_item_key(stack.item));
                picture_add(picture, (Line){slice_of(key), item, i, stack.count});
            }
        }
    }
}

static uint64_t sum_pictures(const Actor *actor, bool predicted,
                             uint64_t (*measure)(const Picture *picture)) {
    uint64_t sum = 0;
    int64_t handle = actor->player == NOBODY ? -1 : COFFER_OWN;
    for (size_t next = 0; handle >= 0; handle = coffer_open_chest(actor->client, next++)) {
        Picture picture;
        picture_of_client(&picture, actor->client, handle, predicted);
        sum += measure(&picture);
    }
    return sum;
}

uint64_t watch_stacks(Actor *actor, bool predicted) {
    return sum_pictures(actor, predicted, picture_stacks_fingerprint);
}

static uint64_t print_picture(const Picture *picture) {
    printf("the client holds %s\n", picture_text(picture));
    return 0;
}

void watch_view(Actor *actor, const char *promise, uint64_t expected) {
    if (sum_pictures(actor, false, picture_fingerprint) != expected) {
        sum_pictures(actor, false, print_picture);
        report_broken(promise, "link %" PRIu64 " does not hold the model's view", actor->peer.link);
    }
}

static Awaited take_awaited(Actor *actor, CofferRequest request) {
    LIST_EACH (i, actor->awaited) {
        Awaited awaited = actor->awaited.at[i];
        if (awaited.request == request) {
            memmove(actor->awaited.at + i, actor->awaited.at + i + 1,
                    (--actor->awaited.count - i) * sizeof awaited);
            return awaited;
        }
    }
    report_broken("once", "request %" PRId64 " is answered, but not awaited", request);
}

static void check_prediction(Actor *actor, const CofferEvent *answer, Awaited awaited) {
    // Whether a guard will hold, or the catalog stay, is beyond what a client can know.
    if (awaited.is_unpredictable || answer->reason == COFFER_STALE_CATALOG) {
        actor->predicted_for = 0;
    }
    if (actor->predicted_for == answer->request) {
        CHECK("prediction", actor->prediction == watch_stacks(actor, false),
              "request %" PRId64 " on link %" PRIu64 " ends otherwise than predicted",
              answer->request, actor->peer.link);
        actor->world->coverage->seen[SEEN_PREDICTION]++;
        actor->predicted_for = 0;
    }
}

static void check_answer(Actor *actor, const CofferEvent *answer, const Expectation *expectation) {
    Awaited awaited = take_awaited(actor, answer->request);
    if (answer->reason == COFFER_OUTCOME_UNKNOWN) {
        actor->world->coverage->seen[SEEN_OUTCOME_UNKNOWN]++;
        actor->predicted_for = 0;
    }
    if (!expectation->has_answer) {
        CHECK("once", answer->reason != COFFER_OK, "the library makes up a success");
        return;
    }
    CHECK("once", (Reason)answer->reason == expectation->reason, "the library alters an answer");
    CHECK("once", answer->reason != COFFER_ID_REUSED && answer->reason != COFFER_ID_TOO_OLD,
          "request %" PRId64 " never gets its first answer", answer->request);
    CHECK("mirror", !awaited.verifies || answer->reason != COFFER_OK || answer->value == 1,
          "coffer_verify finds a difference");
    check_prediction(actor, answer, awaited);
    if (answer->inspected) {
        bool is_player = coffer_find_container(answer->inspected, "cursor") != NULL;
        Slice name = slice_of(coffer_inventory_name(answer->inspected));
        actor->inspected_revisions[holder_named(is_player ? OWNER_PLAYER : OWNER_CHEST, name)] =
            coffer_inventory_revision(answer->inspected);
    }
}

static void renew_ticket(Actor *actor) {
    char ticket[COFFER_TICKET_BYTES];
    actor_make_ticket(actor, ticket);
    actor->may_open_session |= coffer_state(actor->client) == COFFER_NEEDS_TICKET;
    coffer_set_ticket(actor->client, ticket);
}

static void note_event(Actor *actor, const CofferEvent *event) {
    bool is_own = event->slot.inventory == COFFER_OWN;
    switch (event->type) {
    case COFFER_EVENT_CONNECTED:
        actor->may_open_session = false;
        break;
    case COFFER_EVENT_NEED_TICKET:
        renew_ticket(actor);
        break;
    case COFFER_EVENT_DISCONNECTED:
    case COFFER_EVENT_ENDED:
        CHECK("protocol",
              event->reason != COFFER_BAD_MESSAGE && event->reason != COFFER_BAD_CATALOG,
              "the library cannot make sense of a sound server");
        break;
    case COFFER_EVENT_ITEM_ADDED:
        actor->carried += is_own ? event->count : 0;
        break;
    case COFFER_EVENT_ITEM_REMOVED:
        actor->carried -= is_own ? event->count : 0;
        break;
    case COFFER_EVENT_CHEST_CLOSED:
        actor->old_handle = event->slot.inventory;
        break;
    default:
        break;
    }
}

static bool interferes(const CofferEvent *event) {
    if (event->type == COFFER_EVENT_SNAPSHOT) {
        return event->cause == COFFER_CAUSE_OTHER || event->cause == COFFER_CAUSE_JOIN;
    }
    return event->type == COFFER_EVENT_CHEST_OPENED || event->type == COFFER_EVENT_CHEST_CLOSED;
}

static void check_cue(const Actor *actor, CofferCue heard, CofferCue due) {
    bool is_silenced = !actor->has_sounds || actor->frames_to_wait > 0;
    CHECK("cue", heard == (is_silenced ? COFFER_CUE_NONE : due), "cue %d is heard for cue %d%s",
          heard, due, is_silenced ? ", which is silenced" : "");
    int64_t *seen = actor->world->coverage->seen;
    seen[SEEN_SILENCED_CUE] += heard != due;
    seen[SEEN_PICKUP_CUE] += heard == COFFER_CUE_PICKUP;
    seen[SEEN_EQUIP_CUE] += heard == COFFER_CUE_EQUIP;
}

static void check_carried(const Actor *actor) {
    const CofferInventory *own = coffer_inventory(actor->client, COFFER_OWN);
    int64_t carried = 0;
    for (int item = 1; item < ITEMS; item++) {
        carried += coffer_count(own, coffer_find_item(actor->client, ITEM_KEYS[item]));
    }
    CHECK("mirror", carried == actor->carried, "the change events do not add up to the counts");
}

void watch_events(Actor *actor, const Expectation *expectation) {
    CofferCue heard = COFFER_CUE_NONE;
    int answers = 0;
    for (const CofferEvent *event; (event = client_next_event(actor->client));) {
        note_event(actor, event);
        actor->predicted_for = interferes(event) ? 0 : actor->predicted_for;
        if (event->type == COFFER_EVENT_ANSWER) {
            check_answer(actor, event, expectation);
            answers++;
        } else if (event->type == COFFER_EVENT_CUE) {
            CHECK("cue", heard == COFFER_CUE_NONE, "one snapshot gives two cues");
            heard = event->cue;
        }
    }
    CHECK("once", !expectation->has_answer || answers == 1, "one answer gives %d events", answers);
    check_cue(actor, heard, expectation->cue);
    if (expectation->has_view) {
        check_carried(actor);
    }
}
