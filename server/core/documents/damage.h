// The documents that are known to be damaged. Each is logged once, and counted for the metrics
// until it is erased. One that is also in memory is saved again from there, so nothing is lost.
// The rest wait for `cofferd repair`, and whatever needs one of them is refused.
#ifndef COFFER_DAMAGE_H
#define COFFER_DAMAGE_H

#include "core.h"

// Takes note of all that the store came across in the job. Call outside any request.
void damage_note_reported(Core *core, const StoreJob *job);
// For a document that the store gave, but that makes no sense.
void damage_note(Core *core, Slice key);
bool damage_is_known(const Core *core, Slice key);
// Appends what to call a key of a job's `damage`, fit to print.
void damage_put_name(Buffer *out, Slice key);
// For a document that is erased.
void damage_forget(Core *core, Slice key);

#endif
