// The engine's one open transaction. It is staged: writes to slots go to a scratch overlay, and
// owners are only marked as made, replaced or destroyed. So an abort has next to nothing to undo. A
// commit cannot fail, and takes only what the conservation check has passed; all of it goes into
// the open group, and is therefore saved whole or not at all.
#ifndef COFFER_TRANSACTION_H
#define COFFER_TRANSACTION_H

#include "documents/owner.h"
#include "transaction/ledger.h"

typedef struct Transaction Transaction;

// What the hooks of a commit are told.
struct Committed {
    Origin origin;
    const SlotRef *slots; // that changed; only for `slots_changed`
    size_t slot_count;
    const Moves *moves; // as the ledger has them; only for `committed`
};

Transaction *transaction_create(Engine *engine);
void transaction_destroy(Transaction *transaction);

// Gives it the next number, which is `counters.transactions` until another begins.
void transaction_begin(Engine *engine);
bool transaction_is_empty(const Engine *engine);
// The overlay, for the rules to write to.
Txn *transaction_slots(const Engine *engine);
// Those that it makes, replaces or destroys.
const Owners *transaction_staged_owners(const Engine *engine);
bool transaction_writes_to_others(const Engine *engine, const Owner *owner);
// A measure of its commit, as of the last step that was checked.
int64_t transaction_count_changed_stacks(const Engine *engine);

// Call before a player who does not exist is made, or is taken to be absent. It gets the record of
// their name, as cache_get would. If that lists them, their document is lost, and they must not
// start again with nothing. No new player can have ERASED_NAME.
Reason transaction_prepare_player(Engine *engine, Waiter *waiter, Owner *player);
// Makes that player, with the layout's starting items. NULL is the default layout. The account may
// be empty.
void transaction_create_player(Engine *engine, Owner *player, const Layout *layout, Slice account);
// Makes any other owner. It takes the inventory, which must be empty.
void transaction_create_owner(Engine *engine, Owner *owner, Inventory *inventory);
// The owner ceases to exist, with all that it holds. The record of a player's name must be at hand.
void transaction_destroy_owner(Engine *engine, Owner *owner);
// Takes an inventory that the overlay has filled, to stand in place of the owner's.
void transaction_replace_inventory(Engine *engine, Owner *owner, Inventory *next,
                                   bool keeps_layout);
// Gives a player an account, or a chest a mark, which later steps see. It may be empty.
void transaction_set_own_name(Engine *engine, Owner *owner, Slice name);
// Gives it the ledger's next record, with any wear in it, and even if it moves nothing.
void transaction_require_record(Engine *engine);
// Counts the owner as changed even if no slot of it is.
void transaction_touch(Engine *engine, Owner *owner);

// A step with the trait MAKES_UNITS may make only what it names by these. The calls add up.
void transaction_allow_making(Engine *engine, Amount most);
void transaction_allow_making_each(Engine *engine, const Amounts *amounts, int64_t times);
void transaction_allow_making_all(Engine *engine, const Tally *most);
// For a step whose only account of its units is the one that it acts on, as an import's is.
void transaction_allow_making_anything(Engine *engine);
// Checks all since the last check, as one step with those traits of the schema. A failure is a bug
// in Coffer. It is logged and counted, and is REASON_STORE_FAILED with a sentence in `detail`.
Reason transaction_check_step(Engine *engine, const char *step, unsigned traits, Buffer *detail);
// Sorts containers and fills belts, and checks that too. Nothing may write to slots after it.
Reason transaction_prepare(Engine *engine, const char *cause, Buffer *detail);

void transaction_commit(Engine *engine, Origin origin);
void transaction_abort(Engine *engine);

// For the `committed` hook: destroys a chest that is empty, in the same commit.
void transaction_remove_empty_chest(Engine *engine, Owner *chest);

#endif
