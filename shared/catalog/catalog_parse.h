// Builds a catalog from JSON texts. It goes on past a fault, so that one run reports them all.
#ifndef COFFER_CATALOG_PARSE_H
#define COFFER_CATALOG_PARSE_H

#include "catalog/catalog.h"
#include "catalog/faults.h"

typedef struct {
    const char *path; // for messages; a name such as 12_iron_sword.json also gives id and key
    Slice text;
} CatalogFile;

// Returns NULL if `faults` holds any error afterwards.
Catalog *catalog_parse(const CatalogFile *files, size_t count, Faults *faults);

// Reads what a server published. Fields that only a newer server knows are passed over.
Catalog *catalog_parse_published(Slice text);

#endif
