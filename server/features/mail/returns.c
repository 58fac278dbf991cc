#include "mail/returns.h"

#include "base/text.h"
#include "dispatch/handling.h"
#include "documents/damage.h"
#include "documents/names.h"
#include "documents/timers.h"
#include "mail/expiry.h"
#include "mail/letters.h"

enum { RETURNED_LETTERS_MAX = 32 };
enum { WAITING_TIMES_THE_LIMITS = 2 }; // of a mailbox, for its expired letters
enum { RETRY_MS_MIN = 60 * 1000, RETRY_MS_MAX = 3600 * 1000 };

void returns_look_by(Engine *engine, Slice player, int64_t due_ms) {
    int64_t set_ms = timer_due_ms(engine, &LETTER_RETURN, player);
    if (set_ms < 0 || due_ms < set_ms) {
        timer_set(engine, &LETTER_RETURN, player, due_ms);
    }
}

// The timer has the player's name, which an erasure must not leave behind.
void returns_forget_mailbox(Engine *engine, Owner *owner, Reason reason) {
    if (owner_kind(owner) == OWNER_MAILBOX && reason != REASON_HELD_ELSEWHERE) {
        timer_cancel(engine, &LETTER_RETURN, cached_name(&owner->cached));
    }
}

// Returns share the half of a mailbox that players' letters may fill.
static bool has_room(MailLoad live, MailLoad coming) {
    return live.letters + coming.letters <= LETTERS_MAX / 2 &&
           live.stacks + coming.stacks <= CHEST_STACKS_MAX / 2 &&
           live.data_bytes + coming.data_bytes <= CHEST_DATA_BYTES_MAX / 2;
}

static MailLoad load_of(const Owner *mailbox, const Letter *letter) {
    MailLoad load = {0};
    mail_load_add(&load, mailbox, letter);
    return load;
}

bool returns_are_backed_up(MailLoad expired) {
    int64_t times = WAITING_TIMES_THE_LIMITS;
    return expired.letters >= times * LETTERS_MAX || expired.stacks >= times * CHEST_STACKS_MAX ||
           expired.data_bytes >= times * CHEST_DATA_BYTES_MAX;
}

Reason returns_check_sender(Request *request) {
    if (request->engine->catalog->player_letter_seconds == 0) {
        return REASON_OK;
    }
    Owner *own = NULL;
    Reason reason =
        request_load(request, mailbox_of(slice_of(request->actor->name)), VERB_VIEW, &own);
    if (reason) {
        return reason;
    }
    const Letters *letters = mailbox_letters(own);
    int returned = 0;
    LIST_EACH (i, *letters) {
        returned += letters->at[i].is_returned;
    }
    if (returned >= RETURNED_LETTERS_MAX) {
        return request_limit(request, "returned letters that a sender has not claimed",
                             RETURNED_LETTERS_MAX - 1);
    }
    if (!has_room(mailbox_live_load(own, request->txn->now_ms), (MailLoad){1, 1, 1})) {
        return request_refuse(request, REASON_LIMIT_REACHED,
                              "the sender's own mailbox is too full for a letter to return");
    }
    return REASON_OK;
}

static bool is_sender_damaged(const Engine *engine, Slice sender) {
    Buffer key = {0};
    names_key(&key, sender);
    bool is_damaged =
        damage_is_known(engine, buffer_slice(&key)) || owner_is_damaged(engine, mailbox_of(sender));
    buffer_free(&key);
    return is_damaged;
}

// Writes nothing. A refusal says that this letter must wait.
static Reason check_may_go(Request *request, const Owner *mailbox, const Letter *letter) {
    Engine *engine = request->engine;
    Slice sender = letter_read(letter).sender;
    if (is_sender_damaged(engine, sender)) {
        return REASON_LOAD_FAILED;
    }
    Reason reason = names_get(engine, request_waiter(request), sender, &(NameRecord *){NULL});
    if (reason || !letter_has_sender(engine, letter)) {
        return reason;
    }
    Owner *senders = NULL;
    reason = request_load(request, mailbox_of(sender), VERB_SEND_TO, &senders);
    if (reason) {
        return reason;
    }
    work_count_steps(&engine->work, (int64_t)mailbox_letters(senders)->count);
    MailLoad live = mailbox_live_load(senders, request->txn->now_ms);
    return has_room(live, load_of(mailbox, letter)) ? REASON_OK : REASON_NO_ROOM;
}

// One that has waited long is tried less often, so that abandoned mailboxes cost little.
static int64_t next_try_ms(const Letter *letter, int64_t now_ms, bool has_been_tried) {
    if (!letter_is_expired(letter, now_ms)) {
        return letter->ends_ms;
    }
    int64_t wait_ms = MIN_OF(MAX_OF(now_ms - letter->ends_ms, RETRY_MS_MIN), RETRY_MS_MAX);
    return has_been_tried ? now_ms + wait_ms : now_ms;
}

// The effect's number is that of the letter which goes, or INT64_MAX. Those before it were tried.
static void set_next_timer(Request *request, const Effect *effect) {
    const Letters *letters = mailbox_letters(effect->owner);
    int64_t due_ms = DUE_NEVER;
    LIST_EACH (i, *letters) {
        const Letter *letter = &letters->at[i];
        if (letter->is_players && letter->ends_ms && letter->number != effect->number) {
            bool has_been_tried = letter->number < effect->number;
            int64_t try_ms = next_try_ms(letter, request->txn->now_ms, has_been_tried);
            due_ms = MIN_OF(due_ms, try_ms);
        }
    }
    if (due_ms != DUE_NEVER) {
        returns_look_by(request->engine, cached_name(&effect->owner->cached), due_ms);
    }
}

static Reason send_back(Request *request, Owner *mailbox, const Letter *letter) {
    request_later(request, (Effect){set_next_timer, mailbox, .number = letter->number});
    if (mailbox_find_stacks(mailbox, letter->number) &&
        letter_has_sender(request->engine, letter)) {
        return letter_return(request, mailbox, letter);
    }
    letter_destroy(request, mailbox, letter);
    return REASON_OK;
}

// The effect's subject is the letter.
static void show_again(Request *request, const Effect *effect) {
    Slice sender = letter_read(effect->subject).sender;
    mailbox_keep_letter(request->engine, effect->owner, effect->number);
    letters_tell_of_arrival(request->engine, cached_name(&effect->owner->cached), sender);
}

static Reason leave_to_receiver(Request *request, Owner *mailbox, const Letter *letter) {
    transaction_touch(request->engine, mailbox);
    request_later(request, (Effect){set_next_timer, mailbox, .number = letter->number});
    return request_later(
        request, (Effect){show_again, mailbox, .number = letter->number, .subject = letter});
}

static Reason return_oldest(Request *request, Slice player) {
    // It waits for a repair, and loading it again and again would not help.
    if (owner_is_damaged(request->engine, mailbox_of(player))) {
        return REASON_LOAD_FAILED;
    }
    Owner *mailbox = NULL;
    Reason reason = request_load(request, mailbox_of(player), VERB_MANAGE, &mailbox);
    if (reason) {
        return reason;
    }
    bool is_backed_up = returns_are_backed_up(mailbox_expired_load(mailbox, request->txn->now_ms));
    MailLoad live = mailbox_live_load(mailbox, request->txn->now_ms);
    const Letters *letters = mailbox_letters(mailbox);
    LIST_EACH (i, *letters) {
        const Letter *letter = &letters->at[i];
        if (!letter->is_players || !letter_is_expired(letter, request->txn->now_ms)) {
            continue;
        }
        reason = check_may_go(request, mailbox, letter);
        if (reason == STILL_WAITING) {
            return reason;
        }
        if (reason == REASON_OK) {
            return send_back(request, mailbox, letter);
        }
        if (is_backed_up && has_room(live, load_of(mailbox, letter))) {
            return leave_to_receiver(request, mailbox, letter);
        }
    }
    return request_later(request, (Effect){set_next_timer, mailbox, .number = INT64_MAX});
}

const TimerType LETTER_RETURN = {{'u', is_name}, "letter_return", DESTROYS_UNITS, return_oldest};
