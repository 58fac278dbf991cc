// Records what each transaction moved, in that transaction's own commit, and keeps the totals of
// what was made and destroyed. It cannot fail by itself.
#ifndef COFFER_LEDGER_H
#define COFFER_LEDGER_H

#include "documents/world.h"
#include "store/store.h"
#include "transaction/lines.h"
#include "transaction/worst_ages.h"

// Who asked for a transaction, and for what.
typedef struct {
    const char *cause; // a request's name, or a timer's
    const char *by;    // NULL for the server itself
    bool by_game;      // or by support
    Slice key;
    bool by_support;
    Slice why;
    OwnerName about; // whom it named first. It is recorded only with a why, and if nothing moves.
} Origin;

typedef struct {
    Lines lines;             // all that the open transaction changed
    Lines starting_items;    // the part of that which new players were given
    WorstAges ages;          // of the stacks that it changed, as they were before
    Moves moves;             // of the last transaction, until the next
    bool is_record_required; // see transaction_require_record
} Ledger;

extern const Feature LEDGER_LAYER;

// Records the lines, unless they come to nothing and there is no why, and empties them.
void ledger_record(Engine *engine, Ledger *ledger, Origin origin);
void ledger_abort(Ledger *ledger);
void ledger_free(Ledger *ledger);

// Whether a record with that cause may make or destroy units.
bool ledger_cause_changes_supply(Features features, Slice cause);

typedef struct {
    Slice item;
    Slice cause;
    int64_t made;
    int64_t destroyed;
} Flow;

// Makes a scan give the cells of every world that have the totals of those keys, which are as
// catalog_put_all_keys has them. Or, unless `items_after` is 0, of so many items after the one key.
void flows_choose_range(KeyRange *range, Features features, Slice keys, size_t items_after);
// These pass on each total of a world, or in its saved cells.
void flows_visit(const World *world, void (*visit)(void *context, Flow flow), void *context);
void flows_visit_saved(Slice cells, void (*visit)(void *context, Flow flow), void *context);
// For a repair: counts units that a damaged ledger no longer explains as made or, if there are too
// few, as destroyed.
void flows_correct(World *world, Slice item, int64_t surplus);

#endif
