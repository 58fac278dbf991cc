// A lock on a file, against other processes and against the rest of this one. The system lets go of
// it when the process ends.
#ifndef COFFER_LOCK_H
#define COFFER_LOCK_H

#include "base/problem.h"

enum { LOCK_FAILED = -1, LOCK_IS_TAKEN = -2 };

// Makes the file if need be, and never waits. Returns the lock, which is not negative, or one of
// the two above. After LOCK_FAILED, the problem is the system's cause.
int lock_take(const char *path, Problem *problem);
void lock_release(int lock);

#endif
