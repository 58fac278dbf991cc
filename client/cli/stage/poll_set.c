#include "stage/poll_set.h"

#include <signal.h>

static volatile sig_atomic_t interrupted;

void poll_set_file(PollSet *set, int file) {
    LIST_ADD(set->files, (struct pollfd){.fd = file, .events = POLLIN});
}

void poll_set_until(PollSet *set, int64_t ms) {
    set->until_ms = MIN_OF(set->until_ms, ms);
}

void poll_set_sleep(PollSet *set) {
    int64_t left_ms = set->until_ms - steady_ms();
    poll(set->files.at, set->files.count, (int)MAX_OF(left_ms, 0));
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
