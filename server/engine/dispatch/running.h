// The one path of every request, whoever asks. Its form, role, catalog, key and guards are checked,
// its handler runs in the transaction, and what that did is checked. Then all of it is committed,
// or all of it is dropped. The caller takes the answer to the actor, behind the open group.
#ifndef COFFER_RUNNING_H
#define COFFER_RUNNING_H

#include "dispatch/request.h"

// For one that request_decode has read. Returns false if it has to wait: it is then tried again
// from the start, as a new Request, when the actor is woken. Else `answer` and `attached` are set.
bool request_run(Request *request);
// Answers it with that refusal, without running it.
void request_turn_away(Request *request, Reason reason);

// Runs the operation at hand as one step, which must conserve units as the schema says.
Reason request_run_step(Request *request);
// Commits the transaction or, after a refusal, drops it. Returns the outcome.
Reason request_finish(Request *request, const char *cause, Reason reason);
// For a player who is to cause a record. It gives STILL_WAITING while their share of the ledger is
// used up, or refuses if that will be for long.
Reason request_await_room_in_ledger(Request *request);
// The checks of a player's shares of events and the ledger that end every request, for a handler
// whose last part must not even be tried in vain. It may give STILL_WAITING.
Reason request_check_players_shares(Request *request, int64_t further_events);

#endif
