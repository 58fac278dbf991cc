// Replacing a data folder's database, for a restore or a repair. The old one is kept. The caller
// holds the folder's lock, and has nothing in it open.
#ifndef COFFER_REPLACING_H
#define COFFER_REPLACING_H

#include "store/store.h"

// Copies the source, edits the copy, and puts that in place. It closes the source.
bool replace_database(const char *folder, Store *source, Editor editor, Problem *problem);
// Finishes a replacement that was interrupted after the old database had been moved away.
bool replacing_resume(const char *folder, Problem *problem);

#endif
