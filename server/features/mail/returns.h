// Players' letters that have expired go back to their senders. A mailbox with such letters has one
// timer, in each world from which one was sent. Each firing returns one letter, and sets the timer
// again. The mailbox alone says what is due, so a timer that is early or left over does no harm.
#ifndef COFFER_MAIL_RETURNS_H
#define COFFER_MAIL_RETURNS_H

#include "dispatch/request.h"
#include "mail/mailbox.h"

// Named by the player whose mailbox has the letters.
extern const TimerType LETTER_RETURN;

// Makes that player's timer fire at that time or sooner. Call from an effect or a hook.
void returns_look_by(Engine *engine, Slice player, int64_t due_ms);
// Refuses a player who leaves their own mailbox so full that letters could not come back. Those
// would otherwise wait in others' mailboxes for as long as the player likes.
Reason returns_check_sender(Request *request);
// Whether a mailbox's expired letters are at their limit. It then takes no letter from a player,
// and those that cannot return go to its own player after all, who can make room by claiming them.
bool returns_are_backed_up(MailLoad expired);

// For the feature's table.
void returns_forget_mailbox(Engine *engine, Owner *owner, Reason reason);

#endif
