// The rights that the game gives, each saved with its owner. A chest's are named by player, or by
// GROUP_HOLDER and a group; one that is for a container goes on with CONTAINER_MARK and its key. A
// player's are named "bank:KEY", "flag:NAME" or "group:NAME". A right may end at a time on the
// world clock, with one of the game's sessions, or at the earlier of the two; one that has ended is
// as good as absent.
#ifndef COFFER_RIGHTS_H
#define COFFER_RIGHTS_H

#include "base/sorted_names.h"
#include "documents/owner.h"

#define BANK_RIGHT "bank:"
#define FLAG_RIGHT "flag:"
#define GROUP_RIGHT "group:"

// No name has a control character. So in the order of names a chest's groups come first, and all
// the rights of one holder stand together.
#define CONTAINER_MARK "\1"
#define GROUP_HOLDER "\2"

enum { RIGHTS_MAX = 100000 }; // for one chest
enum { RIGHT_NAME_BYTES_MAX = NAME_BYTES_MAX + 1 + SLOT_KEY_BYTES_MAX };

// What limits a right to a chest. All zeros is nothing.
typedef struct {
    unsigned withheld; // verbs, such as MAY_DISCARD
    int64_t quota;     // of units to withdraw in a period
    int64_t period;    // in seconds
} Terms;

static inline bool terms_are_plain(Terms terms) {
    return terms.withheld == 0 && terms.quota == 0;
}

typedef struct {
    int64_t ends_at_ms; // INT64_MAX for never
    int64_t generation; // of the name of the player whom a chest allows; see names.h
    Terms terms;
    size_t session_size; // 0 unless it also ends with a game session
    uint8_t session[];   // its name in GAME_SESSIONS_LIST
} Right;

// From a session's id and then the game's name, to when it expires. See game_sessions.h.
extern const WorldList GAME_SESSIONS_LIST;
extern const Feature ACCESS_LAYER;

typedef struct {
    char text[RIGHT_NAME_BYTES_MAX + 1];
} RightName;

Slice right_name(RightName *room, const char *kind, Slice key);
// The same for one container; with none, just the same.
Slice right_name_in(RightName *room, const char *kind, Slice key, Slice container);
// The parts of such a name: all before the container, and the container or nothing.
Slice right_holder(Slice name);
Slice right_container(Slice name);
// A right that was given to an earlier player of this name is not theirs.
bool right_is_for(const Right *right, const Owner *player);

// These four include rights that have ended. The map is of Right, by name.
const Right *right_find(const Owner *owner, Slice name);
const Map *rights_of(const Owner *owner);
// The first whose name is not below that one; and the first after all those of that holder.
const SortedName *rights_from(const Owner *owner, Slice name);
const SortedName *rights_after(const Owner *owner, Slice holder);
// 0 or less if there is none.
int64_t right_ends_at(const Engine *engine, const Owner *owner, Slice name);
bool right_is_held(const Engine *engine, const Owner *owner, Slice name);
// Whether that right can be given, after `pending` others.
bool rights_have_room(Engine *engine, Owner *owner, Slice name, size_t pending);

typedef struct {
    int64_t seconds;    // 0 means for good
    Slice session;      // the game's, with which it also ends; may be empty
    int64_t generation; // of the player's name, for a chest's right
    Terms terms;
} Grant;

// For effects. Whoever is connected learns of the change from recheck_rights_of.
void right_grant(Engine *engine, Owner *owner, Slice name, Grant grant);
void right_revoke(Engine *engine, Owner *owner, Slice name);

// Takes the next right off an owner's saved cells, and gives its holder.
bool rights_next_saved(Reader *cells, Slice *name, int64_t *generation);

// For maintenance: adds the patch that ends a saved document's rights that have a time limit.
void rights_end_timed(Patches *patches, Slice key, Slice cells);

#endif
