#include "catalog_files.h"

#include "file.h"
#include "wire_limits.h"

static const uint8_t SAMPLE[] = {
#include "sample_catalog.inc"
};

static Catalog *read_files(const Paths *paths, Faults *faults) {
    CatalogFile *files = alloc_zeroed(paths->count, sizeof *files);
    Buffer texts = {0};
    LIST_EACH (i, *paths) {
        Problem problem;
        size_t start = texts.size;
        if (start > CATALOG_BYTES_MAX) {
            faults_add_error(faults, "the catalog's files are over %d bytes in all",
                             CATALOG_BYTES_MAX);
            break;
        }
        if (!file_read(paths->at[i], CATALOG_BYTES_MAX, &texts, &problem)) {
            faults_add_error(faults, "%s", problem.text);
        }
        files[i] = (CatalogFile){paths->at[i], {.size = texts.size - start}};
    }
    Reader all = reader_of(buffer_slice(&texts));
    LIST_EACH (i, *paths) {
        files[i].text = reader_bytes(&all, files[i].text.size);
    }
    Catalog *catalog = faults->errors ? NULL : catalog_parse(files, paths->count, faults);
    buffer_free(&texts);
    free(files);
    return catalog;
}

Catalog *catalog_read(const char *path, Faults *faults) {
    if (path == NULL) {
        return catalog_parse(&(CatalogFile){"the sample catalog", SLICE_OF_ARRAY(SAMPLE)}, 1,
                             faults);
    }
    Paths paths = {0};
    Problem problem;
    Catalog *catalog = NULL;
    if (paths_collect(&paths, path, ".json", &problem)) {
        catalog = read_files(&paths, faults);
    } else {
        faults_add_error(faults, "%s", problem.text);
    }
    paths_free(&paths);
    return catalog;
}

void catalog_describe(Buffer *out, const Catalog *catalog) {
    const struct {
        size_t count;
        const char *noun;
    } kinds[] = {
        {catalog->items.count, "item"},
        {catalog->recipes.count, "recipe"},
        {map_count(&catalog->combines), "combine"},
        {map_count(&catalog->layouts), "layout"},
        {map_count(&catalog->shops), "shop"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        buffer_printf(out, "%s%zu %s%s", i ? ", " : "", kinds[i].count, kinds[i].noun,
                      kinds[i].count == 1 ? "" : "s");
    }
}
