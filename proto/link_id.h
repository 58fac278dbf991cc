// A transport's name for one client's connection. It is never 0, and never repeats.
#ifndef COFFER_LINK_ID_H
#define COFFER_LINK_ID_H

#include <stdint.h>

typedef uint64_t LinkId;

#endif
