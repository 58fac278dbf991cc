// Delivers the mailings, which take turns, in rounds. A round loads a few recipients' mailboxes,
// and gives them their letters in one transaction. The next round's loads wait for that to be
// saved, so a commit has little of this work, and a slow store is given less.
#ifndef COFFER_ROUNDS_H
#define COFFER_ROUNDS_H

#include "mailings/mailing.h"

// For a new one. Those that were under way at the start are found in their list.
void rounds_take_on(Mailing *mailing);
void rounds_tick(Engine *engine);

#endif
