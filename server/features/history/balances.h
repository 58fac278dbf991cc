// What the records that have been folded away add up to, for one owner. The document is
// "balance/" and the owner's key, or "balance/erased/" and an erased party's number. Each cell is
// an item's key, and an i64.
#ifndef COFFER_BALANCES_H
#define COFFER_BALANCES_H

#include "store/store.h"
#include "transaction/lines.h"

#define BALANCE_PREFIX "balance/"

void balance_key(Buffer *out, OwnerName owner);
// False for the key of any other document.
bool balance_owner_of_key(Slice key, OwnerName *owner);
bool balance_is_sound(Slice key, Slice cells);

// `units` is a map of counters, by item. The first adds the saved units of those items to them, the
// second those of all items, and the third gives the patch that saves them.
void balance_add_saved(const Map *units, Slice cells);
void balance_add_all_saved(Map *units, Slice cells);
void balance_put(Patches *patches, Slice key, const Map *units);
// Frees such a map, from NEW.
void balance_destroy(void *units);

#endif
