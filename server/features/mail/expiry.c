#include "mail/expiry.h"

#include "rules/placing.h"

void letter_destroy(Request *request, Owner *mailbox, const Letter *letter) {
    transaction_touch(request->engine, mailbox); // so that an empty one goes too
    Container *stacks = mailbox_find_stacks(mailbox, letter->number);
    if (stacks == NULL) {
        return;
    }
    for (Walk walk = walk_within(request->txn, (SlotRef){stacks, 0}, UINT32_MAX);
         walk_next(&walk);) {
        slot_take(request->txn, walk.ref, walk.stack.count);
    }
}

static int64_t first_end_ms(Engine *engine, Owner *owner) {
    (void)engine;
    if (owner_kind(owner) != OWNER_MAILBOX) {
        return DUE_NEVER;
    }
    const Letters *letters = mailbox_letters(owner);
    int64_t first_ms = DUE_NEVER;
    LIST_EACH (i, *letters) {
        if (!letters->at[i].is_players && letters->at[i].ends_ms) {
            first_ms = MIN_OF(first_ms, letters->at[i].ends_ms);
        }
    }
    return first_ms;
}

static Reason destroy_expired(Request *request, Owner *mailbox, int64_t until_ms) {
    (void)until_ms; // each end has a record of its own, whenever the mailbox catches up
    const Letters *letters = mailbox_letters(mailbox);
    LIST_EACH (i, *letters) {
        const Letter *letter = &letters->at[i];
        if (!letter->is_players && letter_is_expired(letter, request->txn->now_ms)) {
            letter_destroy(request, mailbox, letter);
        }
    }
    return REASON_OK;
}

const Process LETTER_EXPIRY = {"letter_expiry", DESTROYS_UNITS, first_end_ms, destroy_expired};
