// A seeded catalog of items i0, i1, ... and layouts l0, l1, ..., which use every kind of rule.
#ifndef COFFER_RANDOM_CATALOG_H
#define COFFER_RANDOM_CATALOG_H

#include "catalog/catalog.h"

enum { RANDOM_ITEMS = 12, RANDOM_LAYOUTS = 4 };

Catalog *random_catalog(uint64_t *random);
const Layout *random_layout(const Catalog *catalog, uint64_t *random);

#endif
