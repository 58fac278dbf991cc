// Reads a catalog from its files. One that cannot be read is a fault, like any in its text.
#ifndef COFFER_CATALOG_FILES_H
#define COFFER_CATALOG_FILES_H

#include "catalog/catalog_parse.h"

typedef struct {
    const char *name; // the path of a JSON file or a folder of them, unless there is a text
    Slice text;       // the JSON itself, if its `data` is not NULL
} CatalogSource;

// Returns NULL if there is any error.
Catalog *catalog_read(CatalogSource source, Faults *faults);

// Appends what it holds, in a few words.
void catalog_describe(Buffer *out, const Catalog *catalog);

#endif
