// The feature that notes each erasure for every world, in the erasure's own commit. features/purge
// then does the clean-up.
#ifndef COFFER_ERASURE_H
#define COFFER_ERASURE_H

#include "dispatch/request.h"

extern const Feature ERASURE_FEATURE;

// For the request that destroys these two. It may have to wait.
Reason erasure_note_later(Request *request, Owner *player, const Owner *mailbox);

#endif
