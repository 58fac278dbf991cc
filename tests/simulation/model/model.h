// What the docs say of items, as plainly as it can be said, sharing no code with the product's
// rules.
#ifndef COFFER_SIM_MODEL_H
#define COFFER_SIM_MODEL_H

#include "holders.h"
#include "reasons.h"

// An inventory that a connection sees: its own, an open chest, or something that the game shows.
typedef struct {
    int holder;
    int64_t handle;
    bool is_watched;
    bool is_due;          // the next message must hold it
    uint64_t fingerprint; // these two of what was last shown
    uint64_t wire_fingerprint;
} Sight;

enum { SIGHTS_MAX = 1 + OPEN_CHESTS_MAX + WATCHED_MAX };

// Who is at the other end of a connection.
typedef struct {
    int player; // NOBODY for the game
    bool is_creative;
    Sight sights[SIGHTS_MAX]; // in the order of a snapshot
    int sight_count;
} Asker;

// What the text of an import says, so that the model need not read JSON.
typedef struct {
    int rack;
    int slot; // for EQUIPMENT, its name
    Lot lot;
    Dose inside; // in its first slot
} ManifestEntry;

typedef struct {
    bool is_cut_short;
    bool is_plain; // Unity's form
    int layout;    // or NOBODY
    ManifestEntry entries[4];
    int entry_count;
    Dose overflow;
} Manifest;

typedef struct {
    WireGuard guards[GUARDS_MAX];
    int guard_count;
    Section operation;
    const Manifest *manifest; // NULL if no text has the import's hash
    int64_t answered;         // the server's value, for where the docs leave it a choice
} Ask;

// What a player hears of a tag that the game changed.
typedef struct {
    bool is_told;
    int player;
    Lot lot;
    int tag;
    bool broke;
} TagNews;

typedef struct {
    Reason reason;
    int64_t value;
    int64_t leftover;
    const char *container; // NULL for none
    int64_t slot;
    int identity; // if the value is a serial
    TagNews news;
} Verdict;

void model_free(Model *model);

// Whether the operation is known (unknown_request), and for this asker's role (not_allowed).
Reason model_admit(const Asker *asker, int type);
// These three are transactions, and list what they changed. A query only gets its checks.
Verdict model_run(Model *model, const Asker *asker, const Ask *ask);
void model_log_in(Model *model, int player);
void model_expire(Model *model, int pile);

// Whether its time has come, and there is room for its events.
bool model_may_expire(const Model *model, int pile);
bool model_has_right(const Model *model, int player, int chest);
// NULL unless the game shows that holder to the player.
Showing *model_showing(Model *model, int player, int holder);
void model_hide(Model *model, int player, int holder);

#endif
