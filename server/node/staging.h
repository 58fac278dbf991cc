// Giving a data folder a new database, which is first made ready in a folder inside it. Whenever a
// crash comes, a server finds the old, the new, or a reason not to start. The caller holds the
// folder's lock, and has nothing in it open.
#ifndef COFFER_STAGING_H
#define COFFER_STAGING_H

#include "store/store.h"

// Whether it has a database, or any of the files that go with one.
bool folder_has_store(const char *folder);
// Moves all those to another folder.
bool move_store(const char *from, const char *to, Problem *problem);

// From here on, no server takes a folder without a database for a new world. staging_prepare does
// this too.
bool staging_begin(const char *folder, Problem *problem);
// Copies the source, closes it, and edits the copy.
bool staging_prepare(const char *folder, Store *source, Editor editor, Problem *problem);
bool staging_is_ready(const char *folder);
// Once it is ready, and the folder has no store.
bool staging_put_in_place(const char *folder, Problem *problem);

#endif
