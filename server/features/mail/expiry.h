// The game's letters have nobody to return to, and a mailing makes one for every player. So those
// that have expired stay where they are, until their mailbox is next wanted.
#ifndef COFFER_MAIL_EXPIRY_H
#define COFFER_MAIL_EXPIRY_H

#include "dispatch/request.h"
#include "mail/mailbox.h"

extern const Process LETTER_EXPIRY;

// Destroys its stacks in the open transaction. The letter goes with the commit.
void letter_destroy(Request *request, Owner *mailbox, const Letter *letter);

#endif
