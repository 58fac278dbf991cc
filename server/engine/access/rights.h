// The rights that the game gives, each saved with its owner. A chest's are named by player. A
// player's are named "bank:KEY" or "flag:NAME". A right may end at a time on the world clock, with
// one of the game's sessions, or at the earlier of the two; one that has ended is as good as
// absent.
#ifndef COFFER_RIGHTS_H
#define COFFER_RIGHTS_H

#include "base/sorted_names.h"
#include "documents/owner.h"

#define BANK_RIGHT "bank:"
#define FLAG_RIGHT "flag:"

enum { RIGHTS_MAX = 100000 }; // for one chest

typedef struct {
    int64_t ends_at_ms;  // INT64_MAX for never
    int64_t generation;  // of the name of the player whom a chest allows; see names.h
    size_t session_size; // 0 unless it also ends with a game session
    uint8_t session[];   // its name in GAME_SESSIONS_LIST
} Right;

// From a session's id and then the game's name, to when it expires. See game_sessions.h.
extern const WorldList GAME_SESSIONS_LIST;
extern const Feature ACCESS_LAYER;

typedef struct {
    char text[NAME_BYTES_MAX + 1];
} RightName;

Slice right_name(RightName *room, const char *kind, Slice key);
// These three include rights that have ended. The map is of Right, by name.
const Right *right_find(const Owner *owner, Slice name);
const Map *rights_of(const Owner *owner);
const SortedName *rights_after(const Owner *owner, Slice name);
// 0 or less if there is none.
int64_t right_ends_at(const Engine *engine, const Owner *owner, Slice name);
bool right_is_held(const Engine *engine, const Owner *owner, Slice name);
// Whether that right can be given, after `pending` others.
bool rights_have_room(Engine *engine, Owner *owner, Slice name, size_t pending);

typedef struct {
    int64_t seconds;    // 0 means for good
    Slice session;      // the game's, with which it also ends; may be empty
    int64_t generation; // of the player's name, for a chest's right
} Grant;

// For effects. Whoever is connected learns of the change from recheck_rights_of.
void right_grant(Engine *engine, Owner *owner, Slice name, Grant grant);
void right_revoke(Engine *engine, Owner *owner, Slice name);

// Takes the next right off an owner's saved cells.
bool rights_next_saved(Reader *cells, Slice *name, int64_t *generation);

// For maintenance. The first is in memory only. The second adds the patch that ends a saved
// document's rights that have a time limit.
void rights_forget_all(Owner *owner);
void rights_end_timed(Patches *patches, Slice key, Slice cells);

#endif
