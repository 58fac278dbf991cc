// Judges what players are told of trades and mail.
#include "proto/codec.h"
#include "records.h"

static void pass_on(Caller *caller, const Notice *notice) {
    Slice from = slice_of(notice->from == NOBODY ? NULL : HOLDER_NAMES[notice->from]);
    if (notice->kind == NOTICE_TRADE) {
        caller->is_trade_due = true;
    } else if (notice->kind == NOTICE_TRADE_ENDED) {
        REQUIRE(caller->closed_count < SIGHTS_MAX);
        caller->closed[caller->closed_count++] = (WireClosed){notice->handle, notice->reason};
        caller->is_trade_due = false;
        caller->trade_handle = 0;
        caller->shown_trade = 0;
    } else {
        caller->owed_notices = fingerprint_section(
            caller->owed_notices, notice->kind == NOTICE_ASKED ? SECTION_OF(ASKED, asked, from)
                                                               : SECTION_OF(MAILED, mailed, from));
    }
}

static void pass_all_on(Judge *judge, bool is_urgent) {
    LIST_EACH (i, judge->model.notices) {
        Caller *caller = caller_playing(judge, judge->model.notices.at[i].player);
        if (caller) {
            pass_on(caller, &judge->model.notices.at[i]);
            caller->must_hear |= is_urgent;
            judge->coverage->reasons[REASON_CANCELLED] +=
                judge->model.notices.at[i].reason == REASON_CANCELLED;
        }
    }
}

void dealings_note(Judge *judge) {
    pass_all_on(judge, true);
}

void dealings_note_opened(Judge *judge, int64_t handle) {
    CHECK("handles", !map_get(&judge->handles, MAP_KEY(handle)),
          "the handle %" PRId64 " is given twice", handle);
    map_put(&judge->handles, MAP_KEY(handle), judge);
}

void dealings_interrupt(Judge *judge, int player, Reason reason) {
    const TradeSide *side = &judge->model.trades[player];
    if (side->handle) {
        judge->coverage->seen[SEEN_TRADE_NEW_CATALOG] += reason == REASON_STALE_CATALOG;
        judge->coverage->seen[SEEN_TRADE_LOST_LINK] +=
            reason == REASON_CONNECTION_LOST && side->has_accepted;
    }
    model_stop_trading(&judge->model, player, reason);
    pass_all_on(judge, false);
}

static uint64_t check_offers(Judge *judge, int player, bool is_own, const Picture *shown) {
    const TradeSide *side = &judge->model.trades[player];
    Picture expected;
    picture_start(&expected, 0, 0, (Slice){0});
    for (const TradeOffer *offer = side->offers; offer < side->offers + side->offer_count;
         offer++) {
        Lot lot = model_offered(&judge->model, player, offer);
        picture_add(&expected,
                    is_own ? (Line){slice_of(offer->container), offer->slot} : (Line){0});
        picture_add_lot(&expected, &judge->model, &lot, 0);
        judge->coverage->seen[SEEN_AGE_OFFERED] += lot.age.slowing != 0;
        judge->coverage->seen[SEEN_DATA_OFFERED] += lot.data != NO_DATA;
    }
    picture_remove_marks(&expected); // an offer shows nothing of the belt and the hand
    CHECK("trade", shown_matches(judge, &expected, shown), "%s offers\n  server: %s\n  model:  %s",
          HOLDER_NAMES[player], picture_text(shown), picture_text(&expected));
    return picture_fingerprint(&expected);
}

static void check_trade(Judge *judge, Caller *caller, const Update *update) {
    const WireTrade *shown = &update->trade;
    int player = caller->asker.player;
    CHECK("trade", player != NOBODY && judge->model.trades[player].handle == shown->handle,
          "%s is shown a trade that is not theirs", caller->claims.name);
    TradeSide *own = &judge->model.trades[player];
    TradeSide *other = &judge->model.trades[own->partner];
    if (own->revision == REVISION_UNSEEN) {
        // Or an acceptance of other offers could pass.
        const Caller *both[] = {caller, caller_playing(judge, own->partner)};
        for (size_t i = 0; i < COUNT_OF(both); i++) {
            CHECK("trade",
                  both[i]->trade_handle != shown->handle ||
                      both[i]->trade_revision < shown->revision,
                  "a changed trade has the old revision %" PRId64, shown->revision);
        }
        own->revision = other->revision = shown->revision;
    }
    CHECK("trade",
          shown->revision == own->revision &&
              slice_is(shown->partner, HOLDER_NAMES[own->partner]) &&
              shown->has_accepted == own->has_accepted &&
              shown->partner_has_accepted == other->has_accepted,
          "%s is shown the wrong revision, partner or acceptances", caller->claims.name);
    uint64_t offers = 3 * check_offers(judge, player, true, &update->offers[0]);
    offers += check_offers(judge, own->partner, false, &update->offers[1]);
    caller->trade_handle = shown->handle;
    caller->trade_revision = shown->revision;
    caller->shown_trade = fingerprint_trade(offers, shown);
}

void dealings_check_update(Judge *judge, Caller *caller, const Update *update,
                           Expectation *expectation) {
    CHECK("told", update->notices == caller->owed_notices, "%s is told wrongly of asks or letters",
          caller->claims.name);
    CHECK("told", update->trade.handle || !caller->is_trade_due, "%s is not shown their trade",
          caller->claims.name);
    if (update->trade.handle) {
        check_trade(judge, caller, update);
    }
    expectation->notices = caller->owed_notices;
    expectation->trade = caller->shown_trade;
    caller->owed_notices = 0;
    caller->is_trade_due = false;
}

static bool is_letter(const Judge *judge, const Section *listed, const KeptLetter *letter) {
    const WireLetter *sent = &listed->letter;
    int64_t left_ms = letter->ends_ms == NEVER_MS ? 0 : letter->ends_ms - judge->model.clock_ms;
    if (listed->type != SECTION_LETTER || sent->number != letter->number ||
        sent->seconds != (left_ms + 999) / 1000 || sent->is_returned != letter->is_returned ||
        sent->unix_ms != letter->unix_ms) {
        return false;
    }
    Slice sender = slice_of(letter->sender == NOBODY ? NULL : HOLDER_NAMES[letter->sender]);
    bool is_cleaned = slice_is(sent->sender, ERASED_NAME) && sent->text.size == 0;
    judge->coverage->seen[SEEN_ERASED_SENDER] += is_cleaned;
    return erasures_allow(
        judge, letter->is_sender_erased,
        slice_equal(sent->sender, sender) && bytes_digest(sent->text) == letter->text, is_cleaned);
}

// Letters come by number, and their containers in any order.
static void check_stacks(Judge *judge, const KeptLetter *letter, const Picture *mailbox) {
    char key[24];
    snprintf(key, sizeof key, "%" PRId64, letter->number);
    Picture shown;
    Picture expected;
    picture_start(&shown, 0, 0, (Slice){0});
    picture_start(&expected, 0, 0, (Slice){0});
    bool is_inside = false;
    for (const Line *line = mailbox->lines; line < mailbox->lines + mailbox->count; line++) {
        if (line->item == NO_ITEM) {
            is_inside = slice_is(line->container, key);
        } else if (is_inside) {
            picture_add(&shown, *line);
        }
    }
    for (int i = 0; i < letter->stacks->used; i++) {
        picture_add_lot(&expected, &judge->model, &letter->stacks->lots[i], i);
        judge->coverage->seen[SEEN_DATA_IN_LETTER] += letter->stacks->lots[i].data != NO_DATA;
    }
    CHECK("mail", shown_matches(judge, &expected, &shown), "letter %s\n  server: %s\n  model:  %s",
          key, picture_text(&shown), picture_text(&expected));
}

int64_t dealings_check_letters(Judge *judge, int player, const Update *update) {
    catching_up_demand(judge, FIRST_MAILBOX + player);
    const Mailbox *mailbox = &judge->model.mailboxes[player];
    LIST(const KeptLetter *) letters = {0};
    for (int i = 0; i < mailbox->count; i++) {
        if (!letter_has_expired(&judge->model, &mailbox->letters[i])) {
            LIST_ADD(letters, &mailbox->letters[i]);
        }
    }
    judge->coverage->seen[SEEN_EXPIRED_UNLISTED] += letters.count < (size_t)mailbox->count;
    size_t listed = MIN_OF(letters.count, LETTERS_MAX);
    CHECK("mail", update->listed->count == listed && update->attached == (listed > 0),
          "%s has %zu letters, not %zu", HOLDER_NAMES[player], listed, update->listed->count);
    for (size_t i = 0; i < listed; i++) {
        CHECK("mail", is_letter(judge, &update->listed->at[i], letters.at[i]),
              "letter %" PRId64 " is listed wrongly", letters.at[i]->number);
        check_stacks(judge, letters.at[i], &update->shown->picture);
        judge->coverage->seen[SEEN_LETTER]++;
    }
    free(letters.at);
    return (int64_t)(letters.count - listed);
}
