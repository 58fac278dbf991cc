// Stands in for getaddrinfo in the whole test program, so that no name ever leaves the machine.
#ifndef COFFER_RESOLVER_H
#define COFFER_RESOLVER_H

#include <stdbool.h>
#include <stdint.h>

enum { ANSWER_HOSTS_MAX = 12 };

// What look-ups get from now on, whatever their name.
typedef struct {
    uint8_t hosts[ANSWER_HOSTS_MAX]; // each N stands for 127.0.0.N; a 0 ends them
    int error;                       // in their place
    bool is_held;                    // each such look-up hangs until it is released
} ResolverAnswer;

typedef struct {
    int calls;
    int held; // now
    bool could_take_signal;
    char last_name[256];
} ResolverLog;

void resolver_answer(ResolverAnswer answer);
// Lets the look-ups that hang return what was set when they began.
void resolver_release(void);
ResolverLog resolver_log(void);
// Releases, waits until no look-up has a thread, and clears the log.
void resolver_reset(void);

#endif
