// The lock that keeps a second server out of a data folder. A folder that is in use is a problem,
// at once.
#ifndef COFFER_DATA_FOLDER_H
#define COFFER_DATA_FOLDER_H

#include "os/lock.h"

// Makes the folder if need be, and locks it until lock_release, or until the process ends. The
// result is negative on failure.
int data_folder_lock(const char *folder, Problem *problem);
// The same for a folder that a server or a restore has used.
int data_folder_lock_existing(const char *folder, Problem *problem);

#endif
