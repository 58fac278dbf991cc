// A small world for the targets to start from.
#ifndef COFFER_FUZZ_SAMPLES_H
#define COFFER_FUZZ_SAMPLES_H

#include "catalog/catalog_parse.h"
#include "proto/codec.h"
#include "proto/ticket.h"

#define SAMPLE_SECRET "the fuzzers' secret"

enum { SAMPLE_NOW_SECONDS = 1000000, WOOD = 1, PLANK = 2, SWORD = 3 };

// The second edition drops an item, lowers a cap and takes slots away.
extern const char *const SAMPLE_CATALOGS[2];

Catalog *sample_catalog(size_t edition);
void sample_ticket(Buffer *out, const char *name, Role role);

// All that the other end sends must decode.
void require_well_formed(Slice message);

#endif
