// The catalog that is built into cofferd.
#ifndef COFFER_SAMPLE_CATALOG_H
#define COFFER_SAMPLE_CATALOG_H

#include "node/catalog_files.h"

// The files at `path`, or the sample if that is NULL.
CatalogSource catalog_or_sample(const char *path);

#endif
