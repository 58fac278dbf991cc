// What every target shares. A target reports a finding by failing a REQUIRE.
#ifndef COFFER_FUZZ_H
#define COFFER_FUZZ_H

#include "base/alloc.h"
#include "base/bytes.h"

// Each target defines these two.
void fuzz_one(Slice input);
void fuzz_write_seeds(void);

// Saves the seed in the folder that COFFER_FUZZ_SEEDS names, and frees it.
void seed_save(Buffer *seed);
void seed_save_text(const char *text);

// The input of a target that holds a conversation is a run of steps.
typedef struct {
    unsigned action;
    Slice bytes;
} Step;

// The bytes are a copy of their exact size, so that a read past their end is caught. They last
// until the next call.
bool step_next(Reader *input, Step *step);
// Appends a step, and frees `bytes` unless that is NULL.
void step_put(Buffer *seed, unsigned action, Buffer *bytes);
void step_put_number(Buffer *seed, unsigned action, uint16_t number);
uint16_t step_number(Step step);

// Text for a person must be safe on a terminal.
void require_printable_lines(Slice lines);

#endif
