// Invents editions of the catalog, and writes them as the file that the server reads.
#ifndef COFFER_SIM_EDITIONS_H
#define COFFER_SIM_EDITIONS_H

#include "catalog_parse.h"
#include "edition.h"
#include "random.h"

extern const RecipeRule ALL_RECIPES[RECIPES];

// Each part differs from the usual catalog by a chance of one in `odds`.
Edition *edition_invent(Random *random, int64_t odds);
// NULL stands for a file that is cut short.
Catalog *edition_parse(const Edition *edition, Faults *faults);

#endif
