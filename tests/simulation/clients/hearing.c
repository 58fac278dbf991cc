// Checks what the library raises of the game's events and news, and of asks and letters.
#include "actor.h"
#include "codec.h"

static bool is_text(const char *text, const char *expected) {
    return slice_equal(slice_of(text), slice_of(expected));
}

static bool is_name_of(const char *name, int holder) {
    return holder == NOBODY ? name == NULL : is_text(name, holder_name(holder).text);
}

static void check_happening(Actor *actor, const CofferEvent *event,
                            const Expectation *expectation) {
    const Happening *due = &expectation->happening;
    const char *item = event->stack.item ? coffer_item_key(event->stack.item) : NULL;
    CHECK("events",
          event->value == expectation->event && event->type == COFFER_EVENT_USED + due->kind &&
              event->count == due->lot.count && is_text(item, ITEM_KEYS[due->lot.item]) &&
              (!item || event->stack.count == due->lot.count) &&
              coffer_tag(event->stack, TAG_KEYS[WEAR]) == due->lot.tags.of[WEAR] &&
              is_name_of(event->player, due->player) && is_name_of(event->chest, due->pile) &&
              (!due->container || (is_text(event->slot.container, due->container) &&
                                   event->slot.index == due->slot)) &&
              (!due->recipe || is_text(event->text, due->recipe)) &&
              bytes_digest((Slice){(const uint8_t *)event->bytes, event->size}) == due->bytes,
          "the library alters event %" PRId64, event->value);
    actor->heard_event = event->value;
}

static uint64_t add_news(uint64_t before, const CofferEvent *event) {
    return fingerprint_news(before, &(WireNews){event->type - COFFER_EVENT_PLAYER_ARRIVED,
                                                slice_of(event->player), slice_of(event->chest),
                                                event->reason});
}

void hearing_note_event(Actor *actor, const CofferEvent *event, const Expectation *expectation,
                        Heard *heard) {
    if (coffer_event_is_saved(event)) {
        check_happening(actor, event, expectation);
        heard->events++;
    } else if (event->type >= COFFER_EVENT_PLAYER_ARRIVED) {
        heard->news = add_news(heard->news, event);
    } else if (event->type == COFFER_EVENT_TRADE_ASKED) {
        heard->notices =
            fingerprint_section(heard->notices, SECTION_OF(ASKED, asked, slice_of(event->player)));
    } else if (event->type == COFFER_EVENT_MAIL) {
        heard->notices = fingerprint_section(heard->notices,
                                             SECTION_OF(MAILED, mailed, slice_of(event->player)));
    } else if (event->type == COFFER_EVENT_ANSWER && event->request == actor->replay.request) {
        actor->replay.has_begun = event->reason == COFFER_OK;
    } else if (event->type == COFFER_EVENT_ENDED || event->type == COFFER_EVENT_NEEDS_TICKET) {
        actor->replay = (Replay){0};
    }
}

void hearing_check(Actor *actor, const Expectation *expectation, Heard heard) {
    Replay *replay = &actor->replay;
    CHECK("news", heard.news == expectation->news || (!heard.news && !replay->has_begun),
          "the library alters or drops it");
    CHECK("told", heard.notices == expectation->notices, "the library alters an ask or a letter");
    if (replay->has_begun) {
        CHECK("events", heard.events == (expectation->event > replay->heard),
              "the library raises event %" PRId64 " %d times, after %" PRId64, expectation->event,
              heard.events, replay->heard);
        actor->world->coverage->seen[SEEN_RAISED_IN_REPLAY] += heard.events;
        replay->heard = MAX_OF(replay->heard, expectation->event);
    }
}
