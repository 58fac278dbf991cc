// The directory has an entry for each player, and its keys sort as the names do if case is ignored.
// An entry says nothing but its key, so even a damaged one tells who exists. It comes and goes with
// the player's line in the record of their name, so the hold on that record covers it.
#ifndef COFFER_DIRECTORY_H
#define COFFER_DIRECTORY_H

#include "common/context.h"

#define DIRECTORY_PREFIX "directory/"

void directory_key(Buffer *out, Slice name);
// Appends what the keys start with, of all names that have the prefix. Returns false if the prefix
// is so long that other names' keys may too.
bool directory_key_prefix(Buffer *out, Slice prefix);
// False for a key that is no name's entry.
bool directory_name_of_key(Slice key, Slice *name);
bool directory_name_has_prefix(Slice name, Slice prefix);

void directory_save(Engine *engine, Slice name, bool exists);
// The same for maintenance, which has no engine.
void directory_put(Patches *patches, Slice name, bool exists);
bool directory_entry_is_sound(Slice key, Slice cells);

#endif
