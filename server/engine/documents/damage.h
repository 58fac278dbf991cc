// The documents that are known to be damaged. Each is logged once, and counted for the metrics
// until it is erased. They wait for `cofferd repair`, and whatever needs one of them is refused.
#ifndef COFFER_DAMAGE_H
#define COFFER_DAMAGE_H

#include "common/context.h"

void damage_note(Engine *engine, Slice key);
// For one that was in memory too, and is saved again from there.
void damage_note_mended(Engine *engine, Slice key);
// For one that is erased.
void damage_forget(Engine *engine, Slice key);

bool damage_is_known(const Engine *engine, Slice key);
size_t damage_count(const Engine *engine);
// Appends what to call a key of a job's `damage`, fit to print.
void damage_put_name(Buffer *out, Slice key);

#endif
