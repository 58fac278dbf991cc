// Random bytes that are fit for keys. A system that has none to give aborts the program.
#ifndef COFFER_RANDOM_H
#define COFFER_RANDOM_H

#include <stddef.h>
#include <stdint.h>

void random_bytes(uint8_t *bytes, size_t size);

#endif
