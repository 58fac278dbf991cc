// The ground. A pile is a chest with a name of the server's, which the world lists with its expiry.
#ifndef COFFER_PILES_H
#define COFFER_PILES_H

#include "connection.h"
#include "lines.h"

// Makes the pile with that number, which must be new, in the transaction. It may have to wait.
Reason pile_begin(Connection *asker, int64_t number, uint32_t slots, Owner **pile);
// Lists the next pile, once its transaction is sure to be committed. With `seconds` of 0, it lasts
// as long as the longest-lived thing in it.
void pile_finish(Core *core, Owner *pile, int64_t seconds);
// Gives whatever a committed transaction has put into an older pile its own time there.
void piles_prolong(Core *core, const Moves *moves);
// The longest `pile_seconds` of all that is in it, in bags too.
int64_t pile_longest_seconds(const Txn *txn, const Inventory *pile);
// Destroys piles that a transaction has emptied, and tells the game. `player` may be NULL.
void piles_vanish(Core *core, Owners *emptied, const char *player);

// These take any owner.
bool owner_is_pile(const Core *core, const Owner *owner);
bool pile_has_expired(const Core *core, const Owner *owner);
void pile_forget(Core *core, const Owner *owner);

void piles_expire(Core *core);

#endif
