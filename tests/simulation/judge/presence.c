// Judges the news that listeners hear of players' links and open chests.
#include "proto/codec.h"
#include "records.h"

#include <string.h>

void presence_note(Judge *judge, PresenceNews news) {
    LIST_EACH (i, judge->present) {
        if (judge->present.at[i]->listens) {
            LIST_ADD(judge->present.at[i]->owed_news, news);
        }
    }
}

// A player's news comes in order, but chests that close together do so in any.
static bool take_owed(Caller *caller, PresenceNews heard) {
    LIST_EACH (i, caller->owed_news) {
        PresenceNews *owed = &caller->owed_news.at[i];
        if (owed->player != heard.player) {
            continue;
        }
        if (owed->kind == heard.kind && owed->chest == heard.chest &&
            owed->reason == heard.reason) {
            memmove(owed, owed + 1, (--caller->owed_news.count - i) * sizeof *owed);
            return true;
        }
        if (owed->kind != NEWS_CLOSED || heard.kind != NEWS_CLOSED) {
            break;
        }
    }
    return false;
}

Expectation presence_check(Judge *judge, Caller *caller, Slice message) {
    Expectation expectation = {0};
    for (Reader reader = reader_of(message); reader.rest.size;) {
        Section section;
        CHECK("protocol", wire_get(&reader, &section) == REASON_OK && section.type == SECTION_NEWS,
              "news is malformed");
        const WireNews *news = &section.news;
        PresenceNews heard = {(NewsKind)news->kind, holder_named(OWNER_PLAYER, news->player),
                              news->chest.size ? holder_named(OWNER_CHEST, news->chest) : NOBODY,
                              (Reason)news->reason};
        CHECK("news", take_owed(caller, heard), "news of kind %d about %s comes out of turn",
              heard.kind, HOLDER_NAMES[heard.player]);
        judge->coverage->seen[SEEN_ARRIVED_NEWS + heard.kind]++;
        expectation.news = fingerprint_news(expectation.news, news);
    }
    return expectation;
}

// A player whom the request in hand sends away has left before its answer. That, or a reload, also
// sends the answers that were put aside, whose message closes any chest whose right has just ended.
static bool is_of_request_in_hand(const Judge *judge, const PresenceNews *owed) {
    bool is_ousted =
        judge->ousted.count && judge->ousted.at[0] == judge->latest_sessions[owed->player];
    if (owed->kind == NEWS_CLOSED && owed->reason == REASON_NOT_ALLOWED) {
        return is_ousted || judge->is_reloading;
    }
    return is_ousted && owed->reason == judge->ousted_for;
}

void presence_check_caught_up(const Judge *judge, const Caller *caller) {
    LIST_EACH (i, caller->owed_news) {
        const PresenceNews *owed = &caller->owed_news.at[i];
        CHECK("news", is_of_request_in_hand(judge, owed),
              "a listener has not heard news of kind %d about %s", owed->kind,
              HOLDER_NAMES[owed->player]);
    }
}
