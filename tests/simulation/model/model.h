// What docs/rules.md says, as plainly as it can be said, sharing no code with shared/rules.
// A request runs on a copy of everything, which replaces the original if it succeeds.
#ifndef COFFER_SIM_MODEL_H
#define COFFER_SIM_MODEL_H

#include "edition.h"
#include "reasons.h"

// The protocol leaves an inventory's first revision to the server.
enum { REVISION_UNSEEN = -1 };

// A player or a chest. Piles are kept by key, so a new edition moves nothing.
typedef struct {
    bool exists;
    int64_t revision;
    Pile piles[RACKS][RACK_SLOTS];

    // A chest's.
    int slots;
    bool is_public;
    int64_t rights_end_ms[PLAYERS];
} Holder;

typedef struct {
    const Edition *edition;
    int64_t unix_ms;
    Holder holders[HOLDERS];
    int64_t supply[ITEMS]; // all that was ever made, less all that was destroyed
} Model;

// Who is at the other end of a connection.
typedef struct {
    int player; // NOBODY for the game
    bool is_creative;
    int64_t handles[HOLDERS]; // of its open chests; 0 for the rest
} Asker;

typedef struct {
    WireGuard guards[GUARDS_MAX];
    int guard_count;
    Section operation;
    int64_t fresh_handle; // for an open to use
} Ask;

typedef struct {
    Reason reason;
    int64_t value;
    int64_t leftover;
    const char *container; // NULL for none
    int64_t slot;
} Verdict;

// Whether the operation is known (unknown_request), and for this asker's role (not_allowed).
Reason model_admit(const Asker *asker, int type);
// Sets `changed` for each holder whose revision rises. A query only gets its checks.
Verdict model_run(Model *model, Asker *asker, const Ask *ask, bool changed[HOLDERS]);
void model_ensure_born(Model *model, int player);
bool model_has_right(const Model *model, int player, int chest);

typedef enum { STORAGE_SLOT, EQUIPMENT_SLOT, CURSOR_SLOT } SlotKind;

typedef struct {
    Pile *pile;
    SlotKind kind;
    int rack;
    const char *container;
    int capacity; // of the container
    int index;
} Slot;

typedef struct {
    Slot at[RACKS * RACK_SLOTS];
    int count;
} Slots;

// The slots that the holder has under the present edition, in the order of a snapshot.
void model_list_slots(Model *model, int holder, Slots *slots);

#endif
