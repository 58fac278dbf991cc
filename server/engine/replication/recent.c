#include "replication/recent.h"

#include "formats/snapshot.h"

#include <string.h>

enum { RECENT_SLOTS = 48 };

typedef struct {
    int64_t reaches_back_to; // a revision
    size_t count;
    SlotRef refs[RECENT_SLOTS];
    int64_t revisions[RECENT_SLOTS]; // rising
} Recent;

// An owner has none until a client wants it.
static const AttachmentType RECENT = {sizeof(Recent)};

static void remove_entry(Recent *recent, size_t index) {
    REQUIRE(index < recent->count);
    size_t later = --recent->count - index;
    memmove(recent->refs + index, recent->refs + index + 1, later * sizeof(SlotRef));
    memmove(recent->revisions + index, recent->revisions + index + 1, later * sizeof(int64_t));
}

void recent_note(SlotRef ref) {
    Owner *owner = ref.container->inventory->keeper;
    Recent *recent = attachment_find(&owner->attachments, &RECENT);
    if (recent == NULL) {
        return;
    }
    if (ref.container->capacity == 0) { // it ceases to exist once drained, which no patch can say
        recent_forget(owner);
        return;
    }
    for (size_t i = 0; i < recent->count; i++) {
        if (slot_refs_are_equal(recent->refs[i], ref)) {
            remove_entry(recent, i);
            break;
        }
    }
    if (recent->count == RECENT_SLOTS) {
        recent->reaches_back_to = recent->revisions[0];
        remove_entry(recent, 0);
    }
    recent->refs[recent->count] = ref;
    recent->revisions[recent->count++] = owner->inventory->revision + 1;
}

void recent_forget(Owner *owner) {
    Recent *recent = attachment_find(&owner->attachments, &RECENT);
    if (recent) {
        *recent = (Recent){owner->inventory->revision + 1};
    }
}

void recent_put(Engine *engine, Buffer *out, Showing showing, bool wants_changes_only) {
    const Inventory *inventory = showing.owner->inventory;
    Recent *recent = attachment_find(&showing.owner->attachments, &RECENT);
    if (*showing.known && recent && *showing.known >= recent->reaches_back_to) {
        size_t first = recent->count;
        while (first && recent->revisions[first - 1] > *showing.known) {
            first--;
        }
        snapshot_put_changes(out, (WireChanges){showing.handle, *showing.known}, inventory,
                             recent->refs + first, recent->count - first);
    } else if (showing.is_followed) {
        snapshot_put_followed(out, showing.handle, inventory);
    } else {
        snapshot_put_inventory(out, showing.handle, inventory);
    }
    FEATURES_CALL(engine, put_with_inventory, showing.owner, out);
    *showing.known = wants_changes_only ? inventory->revision : 0;
    if (wants_changes_only && recent == NULL) {
        recent = attachment_get(&showing.owner->attachments, &RECENT);
        recent->reaches_back_to = inventory->revision;
    }
}
