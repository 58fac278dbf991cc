// Checks what the library raises of the game's events and news, and of asks and letters.
#include "actor.h"
#include "proto/codec.h"

#include <string.h>

static bool is_text(const char *text, const char *expected) {
    return slice_equal(slice_of(text), slice_of(expected));
}

static bool is_name_of(const char *name, int holder) {
    return holder == NOBODY ? name == NULL : is_text(name, holder_name(holder).text);
}

static uint64_t fingerprint_made(const CofferEvent *event) {
    uint64_t hash = 0;
    const CofferEntry *made;
    for (size_t i = 0; (made = coffer_entry(event, i)); i++) {
        hash = fingerprint_goods(hash, &(WireGoods){slice_of(made->name), made->value, made->serial,
                                                    made->is_received, made->is_inside});
    }
    return hash;
}

// NULL if the event has none.
static const char *text_of(const SentEvent *sent) {
    switch (sent->happening.kind) {
    case EVENT_ROLLED:
        return LOOT_TABLE_KEYS[sent->happening.table];
    case EVENT_TRADED:
        return own_name_text(sent->partner_name);
    case EVENT_BOUGHT:
    case EVENT_SOLD:
        return sent->happening.shop;
    default:
        return sent->happening.recipe;
    }
}

static void check_happening(Actor *actor, const CofferEvent *event) {
    const SentEvent *sent = map_get(&actor->hearing.sent, MAP_KEY(event->value));
    CHECK("events", sent, "the library makes up event %" PRId64, event->value);
    const Happening *due = &sent->happening;
    Line stack = line_of_stack(event->stack);
    Line due_stack = line_of_lot(&due->lot);
    const char *text = text_of(sent);
    CHECK("events",
          event->type == COFFER_EVENT_USED + due->kind && event->count == due->lot.count &&
              stack.item == due->lot.item && (!stack.item || stack.count == due->lot.count) &&
              fingerprint_traits(0, &stack) == fingerprint_traits(0, &due_stack) &&
              fingerprint_made(event) == sent->made &&
              is_text(event->player, own_name_text(sent->player_name)) &&
              is_name_of(event->chest, due->pile) &&
              (!due->container || (is_text(event->slot.container, due->container) &&
                                   event->slot.index == due->slot)) &&
              (!text || is_text(event->text, text)) && reading_rolled(event) == sent->rolled &&
              bytes_digest((Slice){(const uint8_t *)event->bytes, event->size}) == due->bytes,
          "the library alters event %" PRId64, event->value);
    actor->heard_event = event->value;
}

static uint64_t add_news(uint64_t before, const CofferEvent *event) {
    return fingerprint_news(before, &(WireNews){event->type - COFFER_EVENT_PLAYER_ARRIVED,
                                                slice_of(event->player), slice_of(event->chest),
                                                event->reason});
}

void hearing_reset(Actor *actor) {
    map_clear(&actor->hearing.sent, free);
    free(actor->hearing.owed.at);
    actor->hearing = (Hearing){0};
}

static void stop_counting(Hearing *hearing) {
    hearing->is_counting = false;
    hearing->owed.count = 0;
}

void hearing_note_request(Actor *actor, Awaited awaited) {
    Hearing *hearing = &actor->hearing;
    if (awaited.tuning == TUNING_FORGET) {
        hearing->last_forget = awaited.request;
        hearing->is_on = hearing->has_consumer = false;
        stop_counting(hearing);
    }
}

// An actor only ever listens as one consumer, so a plain listen goes on where the events stand.
void hearing_note_answer(Actor *actor, const CofferEvent *answer, Awaited awaited) {
    Hearing *hearing = &actor->hearing;
    if (awaited.tuning == TUNING_NONE || answer->reason ||
        answer->request <= hearing->last_forget) {
        return;
    }
    hearing->is_on = true;
    hearing->has_consumer = awaited.tuning != TUNING_NEWS;
    if (awaited.tuning != TUNING_EVENTS) {
        stop_counting(hearing);
    }
    if (awaited.tuning == TUNING_REPLAY) {
        hearing->is_counting = true;
        hearing->heard = awaited.replays_after;
    }
}

void hearing_note_message(Actor *actor, const Expectation *expectation) {
    Hearing *hearing = &actor->hearing;
    if (hearing->link != actor->peer.link) {
        hearing->link = actor->peer.link;
        hearing->owed.count = 0; // the server sends them again
    }
    if (expectation->event) {
        free(map_remove(&hearing->sent, MAP_KEY(expectation->event)));
        SentEvent *kept = NEW(SentEvent);
        *kept = expectation->sent;
        map_put(&hearing->sent, MAP_KEY(expectation->event), kept);
    }
    int64_t last = hearing->owed.count ? hearing->owed.at[hearing->owed.count - 1] : hearing->heard;
    if (hearing->is_counting && expectation->event > last) {
        LIST_ADD(hearing->owed, expectation->event);
    }
}

static void count_event(Actor *actor, int64_t number, const Expectation *expectation) {
    Hearing *hearing = &actor->hearing;
    CHECK("events", hearing->owed.count && hearing->owed.at[0] == number,
          "the library raises event %" PRId64 " out of turn, after %" PRId64, number,
          hearing->heard);
    memmove(hearing->owed.at, hearing->owed.at + 1, --hearing->owed.count * sizeof number);
    hearing->heard = number;
    actor->world->coverage->seen[SEEN_RAISED_IN_REPLAY]++;
    actor->world->coverage->seen[SEEN_RAISED_LATE] += expectation->reason != REASON_OK;
}

void hearing_note_event(Actor *actor, const CofferEvent *event, const Expectation *expectation,
                        Heard *heard) {
    if (coffer_event_is_saved(event)) {
        check_happening(actor, event);
        if (actor->hearing.is_counting) {
            count_event(actor, event->value, expectation);
        }
    } else if (event->type >= COFFER_EVENT_PLAYER_ARRIVED) {
        heard->news = add_news(heard->news, event);
    } else if (event->type == COFFER_EVENT_TRADE_ASKED) {
        heard->notices =
            fingerprint_section(heard->notices, SECTION_OF(ASKED, asked, slice_of(event->player)));
    } else if (event->type == COFFER_EVENT_MAIL) {
        heard->notices = fingerprint_section(heard->notices,
                                             SECTION_OF(MAILED, mailed, slice_of(event->player)));
    } else if (event->type == COFFER_EVENT_ENDED || event->type == COFFER_EVENT_NEEDS_TICKET) {
        stop_counting(&actor->hearing);
    }
}

static bool awaits_a_listen(const Actor *actor) {
    LIST_EACH (i, actor->awaited) {
        if (actor->awaited.at[i].tuning != TUNING_NONE) {
            return true;
        }
    }
    return false;
}

void hearing_check(const Actor *actor, const Expectation *expectation, Heard heard) {
    const Hearing *hearing = &actor->hearing;
    CHECK("news", heard.news == expectation->news || (!heard.news && !hearing->is_on),
          "the library alters or drops it");
    CHECK("told", heard.notices == expectation->notices, "the library alters an ask or a letter");
    CHECK("events", hearing->owed.count == 0 || awaits_a_listen(actor),
          "the library does not raise event %" PRId64, hearing->owed.at[0]);
}

bool hearing_check_kept_up(const Actor *actor, const Expectation *expectation) {
    const Hearing *hearing = &actor->hearing;
    CHECK("sync",
          !hearing->is_on ||
              (expectation->listens && expectation->has_consumer == hearing->has_consumer),
          "link %" PRIu64 " has an answer before it listens again", actor->peer.link);
    return hearing->is_on;
}
