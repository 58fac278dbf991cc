// The ground. A pile is a chest with a name of the server's, which the world lists with its expiry.
#ifndef COFFER_PILES_H
#define COFFER_PILES_H

#include "connection.h"

// Makes the next pile, in the transaction. It may have to wait.
Reason pile_begin(Connection *asker, Owner **pile);
bool piles_have_room(const Core *core);
// Lists the pile, once its transaction is sure to be committed. Returns its number.
int64_t pile_finish(Core *core, const Owner *pile, int64_t seconds);

// These take any owner.
bool owner_is_pile(const Core *core, const Owner *owner);
bool pile_has_expired(const Core *core, const Owner *owner);
void pile_vanish_if_empty(Core *core, Owner *owner);
void pile_forget(Core *core, const Owner *owner);

void piles_expire(Core *core);

#endif
