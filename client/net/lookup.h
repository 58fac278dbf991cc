// Looks host names up without blocking. The system's resolver blocks and cannot be interrupted, so
// each look-up has a thread, for which nothing ever waits. All clients in the process share the
// look-ups of a name, and their number is bounded. Any thread may call these.
#ifndef COFFER_LOOKUP_H
#define COFFER_LOOKUP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { HOSTS_MAX = 8 };

// IPv4 addresses in network byte order, each once. The rest of the array is zero.
typedef struct {
    uint32_t at[HOSTS_MAX];
    size_t count;
} Hosts;

typedef struct {
    uint64_t answers; // how many look-ups have ended, well or badly
    Hosts hosts;      // the last that were found; a failure leaves them
    bool is_unknown; // the last answer was that there are none, which is no failure of the resolver
} NameState;

typedef struct Name Name;

Name *name_open(const char *text);
// Accepts NULL. Look-ups that are under way end by themselves.
void name_close(Name *name);

// Sees to it that another answer will come, unless the resolver hangs. Returns the answers so far.
uint64_t name_look_up(Name *name);
NameState name_state(const Name *name);

#endif
