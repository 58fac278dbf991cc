// The requests that send, list and claim letters.
#include "handlers.h"
#include "haul.h"
#include "mail.h"
#include "snapshot.h"
#include "state.h"
#include "text.h"

static Reason check_text(Slice text) {
    return text_is_printable(text) ? REASON_OK : REASON_BAD_NAME;
}

static Reason check_receiver(Request *request, Slice name) {
    const Connection *sender = request->connection;
    if (!map_get(&sender->flags, slice_of("mail")) || slice_is(name, sender->claims.name)) {
        return REASON_NOT_ALLOWED;
    }
    Reason reason = request_existing(request, OWNER_PLAYER, name, &(Owner *){NULL});
    return reason == REASON_HELD_ELSEWHERE ? REASON_OK : reason;
}

Reason handle_mail(Request *request) {
    const WireMail *asked = &request->operation.mail;
    Txn *txn = &request->core->txn;
    Reach reach;
    Play game = request_play(request, &reach);
    Spot spot;
    Reason reason = check_text(asked->text);
    reason = reason ? reason : check_receiver(request, asked->player);
    reason = reason ? reason : play_find_carried(&game, asked->place, &spot);
    if (reason) {
        return reason;
    }
    Stack there = txn_read(txn, spot);
    if (stack_is_bound(there) || (asked->count > there.count && !asked->up_to)) {
        return stack_is_bound(there) ? REASON_NOT_ACCEPTED : REASON_NOT_ENOUGH;
    }
    Stack sent = take(txn, spot, MIN_OF(asked->count, there.count));
    return mail_post(request, asked->player, asked->text, &sent, 1);
}

static Reason post_new(Request *request, Stack units) {
    const WireMailNew *asked = &request->operation.mail_new;
    Reason reason = request->guard_count
                        ? request_owner(request, OWNER_PLAYER, asked->player, &(Owner *){NULL})
                        : REASON_OK;
    reason = reason ? reason : request_check_spelling(request, asked->player);
    return reason ? reason : mail_post_units(request, asked->player, asked->text, units);
}

Reason handle_mail_new(Request *request) {
    const WireMailNew *asked = &request->operation.mail_new;
    Reason reason = check_text(asked->text);
    return reason ? reason
                  : request_with_units(request, asked->item, asked->count,
                                       asked->has_tags ? &asked->tags : NULL, post_new);
}

Reason handle_mail_from(Request *request) {
    const WireMailFrom *asked = &request->operation.mail_from;
    Haul haul = {&request->core->txn, &asked->keep};
    Scope from;
    Reason reason = check_text(asked->text);
    reason = reason ? reason : keep_check(request->core->catalog, &asked->keep);
    reason = reason ? reason : request_scope(request, &asked->from, &from);
    reason = reason ? reason : request_check_spelling(request, asked->player);
    if (!reason) {
        haul_lift(&haul, &from, NULL, COUNT_MAX);
    }
    if (haul.units) {
        reason =
            mail_post(request, asked->player, asked->text, haul.leaving.at, haul.leaving.count);
    }
    return haul_finish(&haul, reason);
}

static Reason find_mailbox(Request *request, Slice player, Owner **mailbox) {
    return owner_get(request->core, request->connection, OWNER_MAILBOX, player, mailbox);
}

Reason handle_claim(Request *request) {
    const Inventory *own = request->connection->player->inventory;
    Txn *txn = &request->core->txn;
    Owner *mailbox = NULL;
    Reason reason = find_mailbox(request, slice_of(own->name), &mailbox);
    Container *letter = reason ? NULL : mail_letter(mailbox, request->operation.claim.letter);
    if (letter == NULL) {
        return reason ? reason : REASON_NO_SUCH_LETTER;
    }
    Intake intake = intake_of(own, NULL);
    for (Walk walk = walk_within(txn, (Spot){letter, 0}, UINT32_MAX); walk_next(&walk);) {
        request->answer.value +=
            walk.stack.count - send_into(txn, walk.spot, walk.stack.count, &intake);
    }
    return REASON_OK;
}

Reason handle_letters(Request *request) {
    const Connection *connection = request->connection;
    Slice player = request->operation.letters.player;
    Owner *mailbox = NULL;
    Reason reason = connection->player && !slice_is(player, connection->claims.name)
                        ? REASON_NOT_ALLOWED
                        : find_mailbox(request, player, &mailbox);
    if (!reason && mailbox->letters.count) {
        LIST_EACH (i, mailbox->letters) {
            buffer_append(&request->attached, buffer_slice(&mailbox->letters.at[i].section));
        }
        snapshot_put_inventory(&request->attached, OWN_INVENTORY, mailbox->inventory);
    }
    return reason;
}
