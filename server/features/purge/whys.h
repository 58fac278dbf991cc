// Erased players in the reasons that records keep.
#ifndef COFFER_WHYS_H
#define COFFER_WHYS_H

#include "erasure/erasures.h"

// Puts ERASED_NAME for each of their names that stands as a word of its own, and returns whether
// there was any. The why may then be in `room`.
bool why_forget_mentions(const Erasures *erasures, Written written, Slice *why, Buffer *room);

#endif
