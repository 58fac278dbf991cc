// Sets each damaged document aside, and puts in its place what the rest of the store, or a backup,
// knows of it. Afterwards the audit passes. A repair that cannot tell what someone had, or after
// which more or fewer units would exist than before, fails unless the operator accepts that.
#ifndef COFFER_REPAIR_H
#define COFFER_REPAIR_H

#include "catalog/catalog.h"
#include "maintenance/edit.h"

typedef struct {
    Reporter reporter;
    Reporter outcomes; // gets a line for each document
    Catalog *catalog;
    bool is_catalog_named; // else an inventory is rebuilt only if its world last had that catalog
    Store *backup;         // may be NULL
    bool accepts_loss;
    uint32_t random;
} Repair;

// It also upgrades. It borrows the repair, and all that is in it.
Editor repair_editor(Repair *repair);

#endif
