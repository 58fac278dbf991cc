// Replacing a data folder's database. The new one is made ready in a folder beside it, and the old
// one is kept. Whenever a crash comes, a server finds the old, the new, or a reason not to start.
#ifndef COFFER_STAGING_H
#define COFFER_STAGING_H

#include "store/store.h"

// For both, the caller must hold the folder's lock, and have nothing in it open.
// Copies the source, edits the copy, and puts that in place. It closes the source.
bool staging_replace(const char *folder, Store *source, Editor editor, Problem *problem);
// Finishes a replacement that was interrupted after the old database had been moved away.
bool staging_resume(const char *folder, Problem *problem);

#endif
