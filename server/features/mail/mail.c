// The requests that send, list and claim letters. A claim leaves in the letter what has no room.
#include "base/text.h"
#include "dispatch/handling.h"
#include "mail/addressee.h"
#include "mail/expiry.h"
#include "mail/letters.h"
#include "mail/mailbox.h"
#include "mail/queue.h"
#include "mail/requests.h"
#include "mail/returns.h"
#include "rules/bulk_move.h"

static Reason check_receiver(Request *request, Slice name) {
    if (!map_get(request_flags(request), slice_of("mail"))) {
        return REASON_NOT_ALLOWED;
    }
    Reason reason = request_existing(request, player_named(name), VERB_SEND_TO, &(Owner *){NULL});
    // One who is in another world exists, and their mailbox is apart from them.
    return reason == REASON_HELD_ELSEWHERE ? REASON_OK : reason;
}

Reason handle_mail(Request *request) {
    const WireMail *asked = &request->operation.mail;
    if (!text_is_printable(asked->text)) {
        return REASON_BAD_NAME;
    }
    Reason reason = check_receiver(request, asked->player);
    if (reason) {
        return reason;
    }
    Reach reach;
    PlayerAction action = request_action(request, &reach);
    SlotRef ref;
    reason = action_find_carried(&action, asked->place, &ref);
    if (reason) {
        return reason;
    }
    Stack there = txn_read(request->txn, ref);
    if (stack_is_bound(there)) {
        return REASON_NOT_ACCEPTED;
    }
    if (asked->count > there.count && !asked->up_to) {
        return REASON_NOT_ENOUGH;
    }
    reason = returns_check_sender(request);
    if (reason) {
        return reason;
    }
    Stack sent = slot_take(request->txn, ref, MIN_OF(asked->count, there.count));
    return letters_post(request, (Envelope){asked->player, asked->text}, &sent, 1);
}

static Reason post_new(Request *request, Stack units) {
    const WireMailNew *asked = &request->operation.mail_new;
    Reason reason = addressee_check(request, asked->player);
    if (reason) {
        return reason;
    }
    return letters_post_units(request, (Envelope){asked->player, asked->text, asked->seconds},
                              units);
}

Reason handle_mail_new(Request *request) {
    const WireMailNew *asked = &request->operation.mail_new;
    if (!text_is_printable(asked->text)) {
        return REASON_BAD_NAME;
    }
    return request_with_units(request, NEW_UNITS_OF(asked), post_new);
}

Reason handle_mail_from(Request *request) {
    const WireMailFrom *asked = &request->operation.mail_from;
    if (!text_is_printable(asked->text)) {
        return REASON_BAD_NAME;
    }
    Scope from;
    Reason reason = request_source(request, &asked->from, &asked->keep, &from);
    if (reason) {
        return reason;
    }
    reason = request_check_spelling(request, asked->player);
    if (reason) {
        return reason;
    }
    BulkMove move = {request->txn, &asked->keep};
    bulk_move_lift(&move, &from, NULL, COUNT_MAX);
    if (move.units) {
        Envelope envelope = {asked->player, asked->text, asked->seconds};
        reason = letters_post(request, envelope, move.leaving.at, move.leaving.count);
    }
    return bulk_move_finish(&move, reason);
}

Reason handle_claim(Request *request) {
    const Inventory *own = request->actor->player->inventory;
    Owner *mailbox = NULL;
    Reason reason = request_load(request, mailbox_of(slice_of(own->name)), VERB_CHANGE, &mailbox);
    if (reason) {
        return reason;
    }
    int64_t number = request->operation.claim.letter;
    if (!mailbox_can_claim(mailbox, number, request->txn->now_ms)) {
        return REASON_NO_SUCH_LETTER;
    }
    Container *letter = mailbox_find_stacks(mailbox, number);
    Intake intake = intake_of(own, NULL);
    intake_begin_many(request->txn, &intake);
    for (Walk walk = walk_within(request->txn, (SlotRef){letter, 0}, UINT32_MAX);
         walk_next(&walk);) {
        int64_t taken = slot_send_to_intake(request->txn, walk.ref, walk.stack.count, &intake);
        request->answer.value += walk.stack.count - taken;
    }
    intake_end_many(&intake);
    return REASON_OK;
}

Reason handle_letters(Request *request) {
    Owner *mailbox = NULL;
    Reason reason =
        request_load(request, mailbox_of(request->operation.letters.player), VERB_VIEW, &mailbox);
    if (reason) {
        return reason;
    }
    request->answer.value = queue_put_listed(request->engine, &request->attached, mailbox);
    return REASON_OK;
}

const Feature MAIL_FEATURE = {
    .requests = MAIL_REQUESTS,
    .owner_cells = LETTER_CELLS,
    .timers = (const TimerType *const[]){&LETTER_RETURN, NULL},
    .processes = (const Process *const[]){&LETTER_EXPIRY, NULL},
    .owner_leaving = returns_forget_mailbox,
    .owner_changed = mailbox_drop_empty_letters,
    .notice_arrived = letters_announce,
};
