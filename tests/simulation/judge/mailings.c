// Judges to whom letters to all players go, and the list of those that are under way.
#include "base/text.h"
#include "records.h"

void mailings_note_started(Judge *judge, int64_t number) {
    CHECK("mailing", number > 0 && !map_get(&judge->handles, MAP_KEY(number)),
          "the number %" PRId64 " is given twice, or is none", number);
    map_put(&judge->handles, MAP_KEY(number), judge);
}

void mailings_deliver(Judge *judge, const Delivery *delivery) {
    int64_t number = delivery->mailing;
    happenings_expire_piles(judge);
    const KeptMailing *mailing = model_mailing(&judge->model, number);
    CHECK("mailing", mailing, "letters come from %" PRId64 ", which nobody asked for", number);
    for (int i = 0; i < delivery->count; i++) {
        int player = delivery->players[i];
        trace("mailing %" PRId64 " reaches %s", number, HOLDER_NAMES[player]);
        CHECK("mailing", mailing->due & 1 << player,
              "%s gets a letter of %" PRId64 ", but is due none", HOLDER_NAMES[player], number);
    }
    judge->coverage->seen[SEEN_LETTER_TO_ALL] += delivery->count;
    logins_note_joined(judge);
    model_deliver(&judge->model, delivery);
    catching_up_check_met(judge);
    dealings_note(judge);
    histories_note(judge);
}

// One that has reached everyone may be listed for a while yet.
void mailings_check_list(const Judge *judge, const Update *update) {
    size_t next = 0;
    LIST_EACH (i, judge->model.mailings) {
        const KeptMailing *mailing = &judge->model.mailings.at[i];
        int64_t number = 0;
        bool is_listed = next < update->entry_count &&
                         text_to_int(update->entries[next].name, &number) &&
                         number == mailing->number;
        CHECK("mailing",
              is_listed ? update->entries[next].value == mailing->delivered : !mailing->due,
              "%" PRId64 " is not listed with %" PRId64 " letters", mailing->number,
              mailing->delivered);
        next += is_listed;
        judge->coverage->seen[SEEN_MAILING_LISTED] += is_listed;
    }
    CHECK("mailing", next == update->entry_count, "one is listed that nobody asked for");
}

void judge_final_mailings(const Judge *judge) {
    LIST_EACH (i, judge->model.mailings) {
        const KeptMailing *mailing = &judge->model.mailings.at[i];
        CHECK("mailing", !mailing->due, "%" PRId64 " never reaches the players %#x",
              mailing->number, (unsigned)mailing->due);
    }
}
