// Takes erased players' names out of the sections that records and answers are saved as.
#ifndef COFFER_ERASURE_SECTIONS_H
#define COFFER_ERASURE_SECTIONS_H

#include "erasure/erasures.h"

// Each returns whether there was any.
bool move_forget_parties(const Erasures *erasures, Written written, WireMoved *move);
// Call after that. If the move's bag changes, it is then in `room`.
bool move_forget_bindings(const Erasures *erasures, Written written, WireMoved *move, Buffer *room);
bool head_forget_asker(const Erasures *erasures, Written written, WireRecord *head);
// Appends the sections without them, unless `out` is NULL.
bool sections_forget_erased(const Erasures *erasures, Written written, Slice sections, Buffer *out);

#endif
