#include "recent.h"

#include "snapshot.h"

#include <string.h>

void recent_note(Owner *owner, Spot spot) {
    Recent *recent = owner->recent;
    if (recent == NULL) {
        return;
    }
    if (spot.container->capacity == 0) { // it ceases to exist once drained, which no patch can say
        recent_forget(owner);
        return;
    }
    size_t gone = 0;
    while (gone < recent->count && !spots_are_same(recent->spots[gone], spot)) {
        gone++;
    }
    if (gone == RECENT_SLOTS) {
        recent->reaches_back_to = recent->revisions[gone = 0];
    }
    if (gone < recent->count) {
        size_t later = --recent->count - gone;
        memmove(recent->spots + gone, recent->spots + gone + 1, later * sizeof(Spot));
        memmove(recent->revisions + gone, recent->revisions + gone + 1, later * sizeof(int64_t));
    }
    recent->spots[recent->count] = spot;
    recent->revisions[recent->count++] = owner->inventory->revision + 1;
}

void recent_forget(Owner *owner) {
    if (owner->recent) {
        *owner->recent = (Recent){owner->inventory->revision + 1};
    }
}

void recent_put(Buffer *out, const Connection *connection, Showing showing) {
    const Inventory *inventory = showing.owner->inventory;
    const Recent *recent = showing.owner->recent;
    if (*showing.known && recent && *showing.known >= recent->reaches_back_to) {
        size_t first = recent->count;
        while (first && recent->revisions[first - 1] > *showing.known) {
            first--;
        }
        snapshot_put_changes(out, (WireChanges){showing.handle, *showing.known}, inventory,
                             recent->spots + first, recent->count - first);
    } else {
        (showing.is_followed ? snapshot_put_followed : snapshot_put_inventory)(out, showing.handle,
                                                                               inventory);
    }
    *showing.known = connection->wants_changes_only ? inventory->revision : 0;
    if (connection->wants_changes_only && recent == NULL) {
        showing.owner->recent = NEW(Recent);
        showing.owner->recent->reaches_back_to = inventory->revision;
    }
}
