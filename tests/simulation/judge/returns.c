// Judges when players' letters that have expired go back.
#include "records.h"

// The longest that a letter which has found no room waits for its next try.
enum { RETRY_MS_MAX = 60 * 60 * 1000 };

// Its sender's mailbox may have been the one that could not be read.
static bool may_wait_for_store(const Judge *judge, const KeptLetter *letter) {
    return judge->mail_unread_ms >= letter->ends_ms;
}

void returns_follow(Judge *judge, int player, int64_t number) {
    Model *model = &judge->model;
    int64_t *seen = judge->coverage->seen;
    happenings_expire_piles(judge);
    trace("letter %" PRId64 " goes back from %s", number, HOLDER_NAMES[player]);
    const KeptLetter *letter = model->mailboxes[player].letters;
    const KeptLetter *end = letter + model->mailboxes[player].count;
    for (; letter < end && letter->number != number; letter++) {
        CHECK("mail", !model_may_return(model, letter) || may_wait_for_store(judge, letter),
              "letter %" PRId64 " goes back before %" PRId64, number, letter->number);
        seen[SEEN_WAITING_LETTER_PASSED] += letter_has_expired(model, letter);
    }
    CHECK("mail", letter < end && model_may_return(model, letter),
          "letter %" PRId64 " to %s must not go back", number, HOLDER_NAMES[player]);
    seen[letter->is_sender_erased ? SEEN_ORPHAN_EXPIRED : SEEN_LETTER_SENT_BACK]++;
    logins_note_joined(judge);
    model_return_letter(model, player, letter);
    catching_up_check_met(judge);
    dealings_note(judge);
    histories_note(judge);
}

static bool is_overdue(const Judge *judge, const KeptLetter *letter) {
    const Model *model = &judge->model;
    const Mailbox *senders = &model->mailboxes[letter->sender];
    int64_t due_ms = letter->ends_ms;
    int64_t hindered_ms = MAX_OF(senders->crowded_ms, judge->mail_unread_ms);
    if (hindered_ms >= due_ms) {
        due_ms = hindered_ms + RETRY_MS_MAX;
    }
    return !senders->is_crowded && due_ms < model->clock_ms - EXPIRY_DELAY_MS;
}

void judge_final_letters(const Judge *judge) {
    for (int player = 0; player < PLAYERS; player++) {
        const Mailbox *mailbox = &judge->model.mailboxes[player];
        for (const KeptLetter *letter = mailbox->letters;
             letter < mailbox->letters + mailbox->count; letter++) {
            CHECK("mail", letter->sender == NOBODY || !is_overdue(judge, letter),
                  "letter %" PRId64 " to %s never goes back", letter->number, HOLDER_NAMES[player]);
        }
    }
}
