#include "watch.h"

#include <signal.h>

static volatile sig_atomic_t interrupted;

void watch_file(Watch *watch, int file) {
    LIST_ADD(watch->files, (struct pollfd){.fd = file, .events = POLLIN});
}

void watch_until(Watch *watch, int64_t ms) {
    watch->until_ms = MIN_OF(watch->until_ms, ms);
}

void watch_sleep(Watch *watch) {
    int64_t left_ms = watch->until_ms - steady_ms();
    poll(watch->files.at, watch->files.count, (int)MAX_OF(left_ms, 0));
}

static void note_interrupt(int signal) {
    (void)signal;
    interrupted = 1;
}

void catch_interrupts(void) {
    struct sigaction action = {.sa_handler = note_interrupt};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool is_interrupted(void) {
    return interrupted;
}
