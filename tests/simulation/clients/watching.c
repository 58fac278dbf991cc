// Checks what the library shows its game: slots, answers, predictions, cues and change events.
#include "actor.h"
#include "core/client_core.h"

#include <string.h>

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
    // Whether a guard will hold, an event fit or a load succeed, is beyond what a client can know.
    if (awaited.is_unpredictable || answer->reason == COFFER_LIMIT_REACHED ||
        answer->reason == COFFER_LOAD_FAILED) {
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

static void note_inspected(Actor *actor, const CofferInventory *inspected) {
    int holder = holder_named(coffer_inventory_is_chest(inspected) ? OWNER_CHEST : OWNER_PLAYER,
                              slice_of(coffer_inventory_name(inspected)));
    if (holder >= FIRST_PILE) {
        return;
    }
    actor->inspected_revisions[holder] = coffer_inventory_revision(inspected);
    int64_t found = 0;
    const CofferContainer *container;
    for (size_t c = 0; (container = coffer_container(inspected, c)); c++) {
        for (int64_t i = 0; i < coffer_container_length(container); i++) {
            int64_t serial = coffer_container_stack(container, i).serial;
            if (serial && one_in(&actor->world->random, ++found)) {
                actor->inspected_serials[holder] = serial;
            }
        }
    }
}

// The answers that the library has raised for one message.
typedef struct {
    int count;
    uint64_t earlier_reasons;
    bool has_resent_sync;
} Answered;

static void check_answer(Actor *actor, const CofferEvent *answer, const Expectation *expectation,
                         Answered *answered) {
    Awaited awaited = take_awaited(actor, answer->request);
    if (answer->reason == COFFER_OUTCOME_UNKNOWN) {
        actor->world->coverage->seen[SEEN_OUTCOME_UNKNOWN]++;
        actor->predicted_for = 0;
    }
    bool needs_text =
        answer->reason == COFFER_OUT_OF_RANGE || answer->reason == COFFER_LIMIT_REACHED;
    CHECK("detail", !needs_text || slice_of(answer->text).size, "the library gives a bare %s",
          coffer_reason_name(answer->reason));
    if (!expectation->has_answer) {
        CHECK("once", answer->reason != COFFER_OK, "the library makes up a success");
        return;
    }
    answered->has_resent_sync |= awaited.sync_link && awaited.sync_link != actor->peer.link;
    Expectation due = *expectation;
    if (answered->count++ < expectation->earlier_answers) {
        answered->earlier_reasons =
            fingerprint_number(answered->earlier_reasons + 1, answer->reason);
        due = (Expectation){.reason = (Reason)answer->reason};
        // The snapshot is of a later state.
        actor->predicted_for = actor->predicted_for == answer->request ? 0 : actor->predicted_for;
    }
    CHECK("once",
          (Reason)answer->reason == due.reason && answer->is_repeated == due.is_repeated &&
              reading_answer(actor, answer) == due.attachments &&
              reading_rolled(answer) == due.rolled &&
              slice_equal(slice_of(answer->player), slice_of(due.born)) &&
              bytes_digest(slice_of(answer->text)) == due.detail,
          "the library alters an answer");
    CHECK("once", answer->reason != COFFER_ID_REUSED && answer->reason != COFFER_ID_TOO_OLD,
          "request %" PRId64 " never gets its first answer", answer->request);
    CHECK("mirror", !awaited.verifies || answer->reason != COFFER_OK || answer->value == 1,
          "coffer_verify finds a difference");
    check_prediction(actor, answer, awaited);
    if (answer->inspected && !coffer_letter(answer, 0)) {
        note_inspected(actor, answer->inspected);
    }
    following_note_answer(actor, answer, awaited);
    hearing_note_answer(actor, answer, awaited);
    const CofferEntry *spill =
        awaited.spilling_step ? coffer_entry(answer, awaited.spilling_step - 1) : NULL;
    if (spill && spill->value) {
        actor->pile_to_inspect = FIRST_PILE - 1 + (int)spill->value;
    }
    if (awaited.mails_stranger && answer->reason == COFFER_OK) {
        actor->world->latest_sender = actor->player;
    }
    if (awaited.makes_pile) {
        actor->world->latest_pile = MAX_OF(actor->world->latest_pile, answer->value);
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
    case COFFER_EVENT_NEEDS_TICKET:
        renew_ticket(actor);
        break;
    case COFFER_EVENT_DISCONNECTED:
    case COFFER_EVENT_ENDED:
        CHECK("protocol",
              event->reason != COFFER_BAD_MESSAGE && event->reason != COFFER_BAD_CATALOG,
              "the library cannot make sense of a sound server");
        break;
    case COFFER_EVENT_CATALOG: // only the server knows what they mean under the new one
        LIST_EACH (i, actor->awaited) {
            actor->awaited.at[i].is_unpredictable = true;
        }
        break;
    case COFFER_EVENT_ITEM_ADDED:
        actor->units += is_own ? event->count : 0;
        break;
    case COFFER_EVENT_ITEM_REMOVED:
        actor->units -= is_own ? event->count : 0;
        break;
    case COFFER_EVENT_TRADE_ASKED:
        actor->suitor = HOLDER_NAMES[holder_named(OWNER_PLAYER, slice_of(event->player))];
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

static void check_counts(const Actor *actor, const Expectation *expectation) {
    const CofferInventory *own = coffer_inventory(actor->client, COFFER_OWN);
    int64_t carried = 0;
    for (int item = 1; item < ITEMS; item++) {
        carried +=
            coffer_count(own, coffer_find_item(actor->client, key_known_to(actor->client, item)));
    }
    CHECK("mirror", carried == expectation->carried, "the counts are not what is carried");
    CHECK("mirror", units_in(own) == actor->units, "the change events do not add up to the slots");
}

// The judge sees to it that a link which listens and follows has heard all before its next request
// runs. So it is enough that the link does both, by the time of any answer that the game gets.
static void check_subscriptions(const Actor *actor, const Expectation *expectation,
                                Answered answered) {
    bool listens = hearing_check_kept_up(actor, expectation);
    bool follows = following_check_kept_up(actor, "sync", &expectation->followed);
    actor->world->coverage->seen[SEEN_RESENT_SYNC] +=
        answered.has_resent_sync && listens && follows;
}

void watch_events(Actor *actor, const Expectation *expectation) {
    CofferCue heard = COFFER_CUE_NONE;
    Answered answered = {0};
    Heard happenings = {0};
    bool has_new_catalog = false;
    int changed_permits = 0;
    actor->predicted_for = expectation->interferes ? 0 : actor->predicted_for;
    hearing_note_message(actor, expectation);
    for (const CofferEvent *event; (event = client_next_event(actor->client));) {
        note_event(actor, event);
        following_note_event(actor, event);
        hearing_note_event(actor, event, expectation, &happenings);
        changed_permits += event->type == COFFER_EVENT_PERMITS_CHANGED;
        has_new_catalog |= event->type == COFFER_EVENT_CATALOG;
        actor->predicted_for = interferes(event) ? 0 : actor->predicted_for;
        if (event->type == COFFER_EVENT_ANSWER) {
            check_answer(actor, event, expectation, &answered);
        } else if (event->type == COFFER_EVENT_CUE) {
            CHECK("cue", heard == COFFER_CUE_NONE, "one snapshot gives two cues");
            heard = event->cue;
        }
    }
    int last = answered.count - expectation->earlier_answers;
    CHECK("once",
          !expectation->has_answer || last == 1 || (expectation->may_be_unasked && last == 0),
          "%d answers give %d events", expectation->earlier_answers + 1, answered.count);
    CHECK("once", answered.earlier_reasons == expectation->earlier_reasons,
          "the library alters a merged answer");
    CHECK("permits", changed_permits >= expectation->changed_permits,
          "the library raises no event for a change");
    hearing_check(actor, expectation, happenings);
    if (answered.count) {
        check_subscriptions(actor, expectation, answered);
    }
    check_cue(actor, heard,
              expectation->may_cue_equip && heard == COFFER_CUE_EQUIP ? heard : expectation->cue);
    if (has_new_catalog) { // which can open or close a bag, though no item moves
        actor->units = units_in(coffer_inventory(actor->client, COFFER_OWN));
        actor->followed_units.count = 0;
    }
    following_check_units(actor, expectation);
    if (expectation->has_view) {
        check_counts(actor, expectation);
    }
}
