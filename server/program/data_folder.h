// The lock that keeps a second process out of a data folder. A folder that is in use is a problem,
// at once.
#ifndef COFFER_DATA_FOLDER_H
#define COFFER_DATA_FOLDER_H

#include "base/problem.h"

// Makes the folder if need be, and locks it against other processes until the returned descriptor
// is closed, or the process ends. Returns -1 on failure.
int data_folder_lock(const char *folder, Problem *problem);
// The same for a folder that a server or a restore has used.
int data_folder_lock_existing(const char *folder, Problem *problem);

#endif
