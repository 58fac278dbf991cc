// Judges when players' letters that have expired go back.
#include "records.h"

// The longest that a letter which has found no room waits for its next try.
enum { RETRY_MS_MAX = 60 * 60 * 1000 };

void returns_follow(Judge *judge, int player) {
    Model *model = &judge->model;
    happenings_expire_piles(judge);
    const KeptLetter *letter = model_next_to_return(model, player);
    CHECK("mail", letter, "a letter leaves %s's mailbox, where none can go back",
          HOLDER_NAMES[player]);
    trace("letter %" PRId64 " goes back from %s", letter->number, HOLDER_NAMES[player]);
    int64_t *seen = judge->coverage->seen;
    seen[letter->is_sender_erased ? SEEN_ORPHAN_EXPIRED : SEEN_LETTER_SENT_BACK]++;
    for (const KeptLetter *older = model->mailboxes[player].letters; older < letter; older++) {
        seen[SEEN_WAITING_LETTER_PASSED] += letter_has_expired(model, older);
    }
    logins_note_joined(judge);
    model_return_letter(model, player);
    catching_up_check_met(judge);
    dealings_note(judge);
    histories_note(judge);
}

static bool is_overdue(const Model *model, const KeptLetter *letter) {
    const Mailbox *senders = &model->mailboxes[letter->sender];
    int64_t due_ms = letter->ends_ms;
    if (senders->crowded_ms >= due_ms) {
        due_ms = senders->crowded_ms + RETRY_MS_MAX;
    }
    return !senders->is_crowded && due_ms < model->clock_ms - EXPIRY_DELAY_MS;
}

void judge_final_letters(const Judge *judge) {
    for (int player = 0; player < PLAYERS; player++) {
        const Mailbox *mailbox = &judge->model.mailboxes[player];
        for (const KeptLetter *letter = mailbox->letters;
             letter < mailbox->letters + mailbox->count; letter++) {
            CHECK("mail", letter->sender == NOBODY || !is_overdue(&judge->model, letter),
                  "letter %" PRId64 " to %s never goes back", letter->number, HOLDER_NAMES[player]);
        }
    }
}
