// Builds a catalog from JSON texts. It goes on past a fault, so that one run reports them all.
#ifndef COFFER_CATALOG_PARSE_H
#define COFFER_CATALOG_PARSE_H

#include "catalog/catalog.h"

typedef struct {
    const char *path; // for messages; a name such as 12_iron_sword.json also gives id and key
    Slice text;
} CatalogFile;

enum { FAULT_LINES_MAX = 100 }; // of errors, and again of warnings

// One line for each fault up to that limit, as "FILE: ENTRY: cause" or "FILE:LINE: cause". Safe to
// print.
typedef struct {
    Buffer lines;
    size_t errors;
    size_t warnings;
} Faults;

PRINTF_LIKE(2) void faults_add_error(Faults *faults, const char *format, ...);
PRINTF_LIKE(2) void faults_add_warning(Faults *faults, const char *format, ...);

// Returns NULL if `faults` holds any error afterwards.
Catalog *catalog_parse(const CatalogFile *files, size_t count, Faults *faults);

// Reads what a server published. Fields that only a newer server knows are passed over.
Catalog *catalog_parse_published(Slice text);

#endif
