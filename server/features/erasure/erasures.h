// The erasures whose clean-up a world has yet to finish. Each has a note for each world, which
// tells what in that world is the erased player's, and what is a later player's of the same name.
// A note has only a hash of the name, so it can outlast the last copy of that.
#ifndef COFFER_ERASURES_H
#define COFFER_ERASURES_H

#include "documents/world.h"
#include "proto/codec.h"
#include "proto/digest.h"

#define ERASURE_PREFIX "erasure/"

// The ways to tell when a name was written down. All but the generation count within one world.
typedef enum {
    BY_GENERATION,
    BY_RECORD,
    BY_EVENT,
    BY_TRANSACTION,
    // For a binding in a record. Another world may move what is bound until it hears of the
    // erasure, so this is 0 for it until then.
    BY_RECORD_HEARD,
    BY_BALANCE, // 1 for as long as the name's balances are the erased player's, and then 0
    MEASURES,
} Measure;

typedef struct {
    Measure measure;
    int64_t value;
    bool is_binding; // or a chest's mark
} Written;

#define IN_A_BALANCE ((Written){BY_BALANCE, 1})

typedef struct Erasure {
    int64_t world;
    char number[24];        // in decimal: the name of its party in the ledger
    int64_t last[MEASURES]; // that is the erased player's
    bool keeps_bindings;    // as when the name was the player's account too
    size_t name_size;
    uint64_t name_hash; // to find it by
    Digest name_digest; // to be sure
    struct Erasure *next_with_hash;
    bool waits_for_repair; // in memory only
} Erasure;

uint64_t erasure_hash_of(Slice name);
void erasure_set_name(Erasure *erasure, Slice name);
// Takes all that its world had counted by then for the erased player's time.
void erasure_set_counters(Erasure *erasure, const Counters *counters);
OwnerName erasure_party(const Erasure *erasure);
void erasure_key(Buffer *out, const Erasure *erasure);
// Appends what the keys of that world's notes start with.
void erasure_world_prefix(Buffer *out, int64_t world);
void erasure_put(Patches *patches, const Erasure *erasure);
// False if the document is no note, or is damaged.
bool erasure_read(Slice key, Slice cells, Erasure *erasure);

// Some of one world's. All zeros is none.
typedef struct {
    Map by_key;
    Map by_hash;
    uint64_t name_sizes; // a bit for each that it has had, less 1
} Erasures;

// Adds a copy, unless it has that one.
void erasures_add(Erasures *erasures, const Erasure *erasure);
void erasures_remove(Erasures *erasures, Slice key);
void erasures_free(Erasures *erasures);
// Frees such a set, from NEW.
void erasures_destroy(void *erasures);

// The erasure of the player who had that name at that time; NULL if there is none.
const Erasure *erasures_find(const Erasures *erasures, Slice name, Written written);

static inline bool is_a_players(OwnerName owner) {
    return owner.kind == OWNER_PLAYER || owner.kind == OWNER_MAILBOX;
}

// The party as the ledger has it once the clean-up is over.
OwnerName erasures_rename_party(const Erasures *erasures, OwnerName party, Written written);

#endif
