// What others hold that is bound to an erased name, and chests that are marked with it. Both get
// ERASED_NAME in its place, without a record, since the ledger's earlier records get it too.
//
// A binding has no generation. So a chest is cleaned before any request uses it, and one that is
// then given the name again notes that this is a later player's.
#ifndef COFFER_ERASURE_BINDINGS_H
#define COFFER_ERASURE_BINDINGS_H

#include "erasure/erasures.h"
#include "transaction/transaction.h"

extern const OwnerCells LATER_BINDING_CELLS[];

// Whether an owner's saved cells have any such name.
bool bindings_are_saved(const Erasures *erasures, OwnerName owner, Slice cells);
// For an owner to which the open transaction has not written.
void bindings_forget_erased(Engine *engine, Owner *owner);

// The feature's hooks.
void bindings_prepare_chest(Engine *engine, Owner *chest);
void bindings_note_slots(Engine *engine, const Committed *committed);
void bindings_note_mark(Engine *engine, Owner *owner);

#endif
