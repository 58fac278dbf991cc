// Reads a catalog from its files. One that cannot be read is a fault, like any in its text.
#ifndef COFFER_CATALOG_FILES_H
#define COFFER_CATALOG_FILES_H

#include "catalog/catalog_parse.h"

// Reads a JSON file, or a folder of them; NULL means the sample that is built in.
// Returns NULL if there is any error.
Catalog *catalog_read(const char *path, Faults *faults);

// Appends what it holds, in a few words.
void catalog_describe(Buffer *out, const Catalog *catalog);

#endif
