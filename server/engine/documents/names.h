// What is known of a player's name apart from the player: who has a name that looks the same, and
// how often a player of that name has been erased. That count is the name's generation. Whatever
// names a player from outside their own document keeps the generation too, so that a later player
// of the same name inherits nothing, in any world.
//
// One document covers all names that differ only by letter case or Unicode form.
#ifndef COFFER_NAMES_H
#define COFFER_NAMES_H

#include "documents/cache.h"

#define NAMES_PREFIX "name/"

enum { NAME_HASH_DIGITS = 32 };

typedef struct NameRecord NameRecord;

typedef struct {
    char digits[NAME_HASH_DIGITS + 1];
} NameHash;

// The transaction that made a player. All zeros if an upgrade or a repair has listed them.
typedef struct {
    int64_t world;
    int64_t transaction;
} Birth;

// Of the exact name.
Slice names_hash_of(NameHash *room, Slice name);

// As cache_get.
Reason names_get(Engine *engine, Waiter *waiter, Slice name, NameRecord **record);
// The same, by what follows the prefix in its key.
Reason names_get_by_hash(Engine *engine, Waiter *waiter, Slice hash, NameRecord **record);
// From each one's name to their Birth.
const Map *names_players(const NameRecord *record);
bool names_are_loading(const Engine *engine, Slice name);
bool names_has_player(const NameRecord *record, Slice name);
// Another player of the record; empty if there is none.
Slice names_find_similar(const NameRecord *record, Slice name);
int64_t names_generation(const NameRecord *record, Slice name);

// The record that names_get has given for that name since the last flush.
NameRecord *names_at_hand(const Engine *engine, Slice name);
NameRecord *names_at_hand_by_hash(const Engine *engine, Slice hash);
// In memory and in the store, with its directory. Removing starts the name's next generation.
void names_add_player(Engine *engine, Slice name);
void names_remove_player(Engine *engine, Slice name);

// For maintenance. The first adds the patch that lists a saved player.
void names_put_player(Patches *patches, Slice name, int64_t generation);
bool names_are_sound(Slice cells);
// Adds the patch that gives a lost record's unused names that generation, in place of 0.
void names_put_first_generation(Patches *patches, Slice key, int64_t generation);
// The generation that a name has by its record's saved cells.
int64_t names_saved_generation(Slice cells, Slice name);
void names_key(Buffer *out, Slice name);
// Takes the next player off a record's saved cells.
bool names_next_saved(Reader *cells, Slice *name);

#endif
