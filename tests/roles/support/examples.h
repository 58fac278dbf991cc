// A request of any type of the schema, so that a test also covers those that are added later.
#ifndef COFFER_EXAMPLES_H
#define COFFER_EXAMPLES_H

#include "proto/codec.h"

// Its fields are in range, and name "ann" and "box". It lasts until the next call.
const Section *example_request(int type);

#endif
