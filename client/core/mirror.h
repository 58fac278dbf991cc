// The client's copy of what the server holds, and the events that its changes raise. Only
// snapshots change it. The prediction is a transaction over it that is never committed.
#ifndef COFFER_MIRROR_H
#define COFFER_MIRROR_H

#include "coffer.h"
#include "rules/action.h"

typedef struct {
    int64_t frames;
    int64_t quiet_frames;
    bool are_off;
    bool has_seen_snapshot; // on this connection
} Cues;

typedef struct {
    Reach reach;
    int64_t last_sequence; // the requests up to it are already in the slots
    Map flags;
    Cues cues;
    Txn prediction;
    int64_t last_stand_in; // for a serial that the server will give; all are below 0
    size_t predicted;      // how many of the pending requests it has looked at
    SlotRef selected;      // by one of those; else it has no container
} Mirror;

// Takes the inventories that it uses, leaving NULL in their place.
void mirror_apply(CofferClient *client, const WireSnapshot *snapshot, OpenChest *inventories,
                  size_t count);
void mirror_close(CofferClient *client, int64_t handle, Reason reason);
void mirror_disconnected(CofferClient *client, Reason reason);
void mirror_set_flags(CofferClient *client, Packed names);
void mirror_set_permit(CofferClient *client, const WirePermit *permit);
void mirror_rebase(CofferClient *client, Catalog *catalog);

int64_t mirror_hash(const CofferClient *client);
// Forgets all slots, without events.
void mirror_free(CofferClient *client);

// changes.c: raises the events for the difference. `before` may be NULL.
void changes_report(CofferClient *client, int64_t handle, const Inventory *before,
                    const Inventory *after);
void changes_report_tag(CofferClient *client, const WireRetagged *retagged);

// cues.c: the cue for a snapshot that changed the player's own inventory, if one is to be heard.
CofferCue cue_for(const Cues *cues, const Inventory *before, const Inventory *after);

// prediction.c
// Must come before any change to the slots, and when a request leaves the pending ones.
static inline void prediction_forget(Mirror *mirror) {
    txn_rewind(&mirror->prediction, 0);
    for (size_t i = 0; i < mirror->reach.chest_count; i++) {
        permits_forget_spent(mirror->reach.chests[i].permits);
    }
    mirror->predicted = 0;
    mirror->selected = (SlotRef){0};
}

Stack prediction_of_cursor(CofferClient *client);

#endif
