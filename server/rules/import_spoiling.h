// What an import needs to know of spoiling, so that every export can be read back.
#ifndef COFFER_IMPORT_SPOILING_H
#define COFFER_IMPORT_SPOILING_H

#include "base/json.h"
#include "rules/fitting.h"

// The same moment on two clocks.
typedef struct {
    int64_t file_ms; // on the one by which the file's stacks have their times
    int64_t world_ms;
} ImportClocks;

// Leaves `clock_ms` as it is if the file has no clock.
bool import_read_clock(const cJSON *top, int64_t *clock_ms, Problem *problem);
// Gives the stack the entry's age, if it has one, and releases what it was.
bool import_read_age(const cJSON *entry, ImportClocks clocks, Stack *stack, Problem *problem);
// Whether the empty slot would take something that spoils into this stack.
bool import_could_have_spoilt_in(const Txn *txn, SlotRef ref, Stack stack);

#endif
