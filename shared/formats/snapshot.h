// Whole inventories on the wire, and the hash by which two ends compare theirs. A reader refuses
// sections that make no sense together.
#ifndef COFFER_SNAPSHOT_H
#define COFFER_SNAPSHOT_H

#include "rules/reach.h"

// Appends the inventory section, then for each container its placeholders and its own section.
void snapshot_put_inventory(Buffer *out, int64_t handle, const Inventory *inventory);
void snapshot_put_followed(Buffer *out, int64_t handle, const Inventory *inventory);
// The same for only those slots. It needs the handle and the base of `changes`.
void snapshot_put_changes(Buffer *out, WireChanges changes, const Inventory *inventory,
                          const SlotRef *refs, size_t count);

// A new inventory with what a watcher may see of this one.
Inventory *snapshot_visible_part(const Inventory *inventory);

// Builds inventories from such sections. All zeros but for the catalog is a fresh one.
typedef struct {
    Catalog *catalog;
    Map placeholders; // the sender's ids
    LIST(OpenChest) inventories;
    bool has_drifted; // changes did not fit what they were applied to
} SnapshotReader;

Order snapshot_order_of(const WireOrder *wire);
// Takes an inventory, placeholder, container, patch or order section. Returns false if it makes no
// sense.
bool snapshot_read(SnapshotReader *reader, const Section *section);
// Takes a changes section, with what the reader has under that handle. Its patches go to
// snapshot_read.
void snapshot_read_changes(SnapshotReader *reader, const WireChanges *changes,
                           const Inventory *base);
// Also destroys the inventories that the caller has not taken, by setting them to NULL.
void snapshot_reader_free(SnapshotReader *reader);

// Covers handles, revisions, and each stack with its position. It goes by keys, not ids.
int64_t snapshot_hash(const Reach *reach);
bool snapshots_are_equal(const Inventory *a, const Inventory *b);

#endif
