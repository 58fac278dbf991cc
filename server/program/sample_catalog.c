#include "program/sample_catalog.h"

static const uint8_t SAMPLE[] = {
#include "sample_catalog.inc"
};

CatalogSource catalog_or_sample(const char *path) {
    if (path) {
        return (CatalogSource){path};
    }
    return (CatalogSource){"the sample", SLICE_OF_ARRAY(SAMPLE)};
}
