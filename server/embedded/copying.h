// A copy of a save that is being served. It is a backup and its restore in one step, so it is at
// once a save in its own right.
#ifndef COFFER_COPYING_H
#define COFFER_COPYING_H

#include "base/problem.h"

// The second folder must hold no save. The secret is not copied: whoever is given a save must not
// be able to make tickets for the one that it came from.
bool save_copy(const char *from, const char *to, Problem *problem);

#endif
