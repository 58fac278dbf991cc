// What the engine has done so far, as the time that it is expected to cost the loop, the store and
// the network. It is counted and not timed, so the same requests cost the same on any machine.
#ifndef COFFER_WORK_H
#define COFFER_WORK_H

#include "slots/txn.h"

typedef struct {
    TxnEffort slots;
    int64_t cells; // saved
    int64_t bytes; // saved or sent
} Work;

static inline void work_count_cell(Work *work, size_t bytes) {
    work->cells++;
    work->bytes += (int64_t)bytes;
}

// For so many stacks that are encoded now or later, where no bytes can be counted.
static inline void work_count_stacks(Work *work, int64_t stacks) {
    enum { STACK_BYTES = 48 };
    work->bytes += stacks * STACK_BYTES;
}

// For slow steps other than those, such as sorting a list, that each take as long as a write.
static inline void work_count_steps(Work *work, int64_t steps) {
    work->slots.writes += steps;
}

// An ordinary click comes to about 25,000.
static inline int64_t work_ns(const Work *work) {
    enum { READ_NS = 10, WRITE_NS = 200, CELL_NS = 4000, BYTE_NS = 15 };
    return work->slots.reads * READ_NS + work->slots.writes * WRITE_NS + work->cells * CELL_NS +
           work->bytes * BYTE_NS;
}

#endif
