// What the one loop of the program sleeps on.
#ifndef COFFER_POLL_SET_H
#define COFFER_POLL_SET_H

#include "base/alloc.h"
#include "clock/clock.h"

#include <poll.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    LIST(struct pollfd) files;
    int64_t until_ms;
} PollSet;

// A negative descriptor is passed over.
void poll_set_file(PollSet *set, int file);
void poll_set_until(PollSet *set, int64_t ms);
void poll_set_sleep(PollSet *set);

// After this, SIGINT and SIGTERM only make is_interrupted true, so that the program can tidy up.
void catch_interrupts(void);
bool is_interrupted(void);

#endif
