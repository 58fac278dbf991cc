// One page of a list of names that the engine has in memory, in bytewise order.
#ifndef COFFER_PAGING_H
#define COFFER_PAGING_H

#include "base/alloc.h"
#include "base/bytes.h"

typedef LIST(Slice) NamePage;

void paging_offer(NamePage *page, Slice name, Slice after);

// Orders the names, and keeps the first. Returns whether any was cut off.
bool paging_cut(NamePage *page);

#endif
