// Records what each transaction moved, in that transaction's own commit.
#ifndef COFFER_LEDGER_H
#define COFFER_LEDGER_H

#include "core.h"
#include "documents/world.h"
#include "lines.h"
#include "spans.h"

// Who did something, and why.
typedef struct {
    const char *cause;
    const char *by; // NULL for the server itself
    bool by_game;
    Slice key;
} Deed;

typedef struct {
    Span open_span;
    bool is_span_unsaved;

    Lines lines;  // all that the open transaction changed
    Lines births; // the part of that which is starting items
    Moves moves;  // of the last transaction, until the next
} Ledger;

// Records the lines, unless they come to nothing, and empties them.
void ledger_record(Core *core, Deed deed);
void ledger_free(Ledger *ledger);

// For a repair: counts units that a damaged ledger no longer explains as made or, if there are too
// few, as destroyed.
void flows_correct(World *world, Slice item, int64_t surplus);

// Whether a cause with that name may make or destroy units.
bool cause_changes_supply(Slice cause);

typedef struct {
    Slice item;
    Slice cause;
    int64_t made;
    int64_t destroyed;
} Flow;

// Passes on each total in the world's saved cells.
void flows_visit_saved(Slice cells, void (*visit)(void *context, Flow flow), void *context);

#endif
