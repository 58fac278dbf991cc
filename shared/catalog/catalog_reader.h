// Reads a published catalog as it arrives, so that a game's frame never waits for all of a large
// one. It relies on the server's layout of the text, with one entry on each line. Lists and fields
// that only a newer server knows are passed over.
#ifndef COFFER_CATALOG_READER_H
#define COFFER_CATALOG_READER_H

#include "catalog/catalog.h"

typedef struct CatalogReader CatalogReader;

CatalogReader *catalog_reader_create(void);
// Accepts NULL.
void catalog_reader_destroy(CatalogReader *reader);
// As catalog_dismantle.
bool catalog_reader_dismantle(CatalogReader *reader);

// Takes the next bytes of the text, which may end anywhere. Returns false once it has a fault.
bool catalog_reader_take(CatalogReader *reader, Slice bytes);
// Hands over the catalog, with that hash. NULL if the text has a fault, or is not complete.
Catalog *catalog_reader_finish(CatalogReader *reader, int64_t hash);

#endif
