// Finding a recipient's mailbox, and putting letters in. Neither needs the player, who may be
// damaged, or playing in another world.
#ifndef COFFER_RECIPIENTS_H
#define COFFER_RECIPIENTS_H

#include "documents/owner.h"
#include "mailings/mailing.h"

typedef enum {
    RECIPIENT_IS_READY,   // until the next flush
    RECIPIENT_IS_LOADING, // its waiter will be woken
    RECIPIENT_MUST_REST,  // something is damaged or cannot be read, or the mailbox takes no more
    RECIPIENT_IS_GONE,    // it was erased, is too young, or stood for several: it has been freed
} RecipientState;

// The recipient must be in no queue. Gives the mailbox of one that is ready.
RecipientState recipient_prepare(Recipient *recipient, Owner **mailbox);

typedef struct {
    Recipient *recipient;
    Owner *mailbox;
} Addressed;

// Gives each their letter, in one transaction and so in one record, and frees them. They must be
// ready, and of one mailing. Returns false, with nothing changed, if that does not conserve units.
bool recipients_deliver(const Addressed *all, size_t count);

#endif
