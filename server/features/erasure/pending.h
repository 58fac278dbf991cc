// The notes of this world's erasures, in memory. They are read from the store at the start, after
// each erasure here and, since other worlds leave them too, each second if the store is shared. So
// with any note, those of all earlier erasures are known.
#ifndef COFFER_PENDING_H
#define COFFER_PENDING_H

#include "documents/owner.h"
#include "erasure/erasures.h"

const Erasures *pending_erasures(Engine *engine);
// Those, and this world's own that have yet to be read. It may lack an earlier one of another
// world's.
const Erasures *pending_heard_of(Engine *engine);
// How many have ever been added to that.
int64_t pending_count_heard(Engine *engine);
int64_t pending_count(const Engine *engine);
void pending_read_at_start(Engine *engine);
void pending_tick(Engine *engine);
// For an erasure here: before its commit, and after.
void pending_expect(Engine *engine, Slice name);
void pending_hear_of(Engine *engine, const Erasure *erasure);

// The move of that record, as the ledger has it once the clean-up is over. Its bag lasts until the
// next call.
WireMoved pending_rename_move(Engine *engine, WireMoved move, int64_t record);
// These return as cache_get does, once it is known of each erasure that came before that record,
// or before that loaded owner took its name.
Reason pending_await_record(Engine *engine, Waiter *waiter, int64_t record);
Reason pending_await_owner(Engine *engine, Waiter *waiter, const Owner *owner);
// The same, once the notes have been read since the start.
Reason pending_await_first_read(Engine *engine, Waiter *waiter);
bool pending_has_read(Engine *engine);
// A later record must not be folded yet. It may be that of a player who has taken an erased one's
// name, and with it their balance.
int64_t pending_last_foldable_record(Engine *engine);

// For the clean-up. Each takes a note's key.
void pending_note_balances_moved(Engine *engine, Slice key);
void pending_leave_for_repair(Engine *engine, Slice key);
void pending_finish(Engine *engine, Slice key);

#endif
