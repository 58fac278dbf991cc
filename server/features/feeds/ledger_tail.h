// The ledger's newest records, in memory while it has a feed, so that readers who keep up cost the
// store nothing. They are taken from each commit's patches. Whoever falls behind reads the store.
#ifndef COFFER_LEDGER_TAIL_H
#define COFFER_LEDGER_TAIL_H

#include "transaction/pages.h"

// The tail starts with its first reader, and is dropped with its last.
void ledger_tail_join(Engine *engine);
void ledger_tail_leave(Engine *engine);

// For `before_save`, and for `tick`.
void ledger_tail_note_patches(Engine *engine);
void ledger_tail_trim(Engine *engine);

// Whether no record after that number has been dropped from it.
bool ledger_tail_reaches(const Engine *engine, int64_t after);
// Moves `after` on to the next record, which lasts until the tail changes. If there is none yet, it
// moves past any numbers that no record will have, and returns false.
bool ledger_tail_next(const Engine *engine, int64_t *after, SavedRecord *record);

#endif
