// What the one loop of the program sleeps on.
#ifndef COFFER_WATCH_H
#define COFFER_WATCH_H

#include "alloc.h"
#include "clock.h"

#include <poll.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    LIST(struct pollfd) files;
    int64_t until_ms;
} Watch;

// A negative descriptor is passed over.
void watch_file(Watch *watch, int file);
void watch_until(Watch *watch, int64_t ms);
void watch_sleep(Watch *watch);

// After this, SIGINT and SIGTERM only make is_interrupted true, so that the program can tidy up.
void catch_interrupts(void);
bool is_interrupted(void);

#endif
