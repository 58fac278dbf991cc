#include "node/catalog_files.h"

#include "os/file.h"
#include "proto/wire_limits.h"
#include "warnings/warnings.h"

static Catalog *parse(const CatalogFile *files, size_t count, Faults *faults) {
    Catalog *catalog = catalog_parse(files, count, faults);
    if (catalog) {
        warn_of_absent_tags(catalog, faults);
        warn_of_loops(catalog, faults);
    }
    return catalog;
}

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
    Catalog *catalog = faults->errors ? NULL : parse(files, paths->count, faults);
    buffer_free(&texts);
    free(files);
    return catalog;
}

// A file that is named outright is read whatever its name. In a folder, an editor's schema is no
// part of the catalog, while a .jsonc file probably was meant to be.
static bool find_files(const char *path, Paths *paths, Faults *faults, Problem *problem) {
    Paths commented = {0};
    paths_collect(&commented, path, ".jsonc", problem);
    LIST_EACH (i, commented) {
        if (strcmp(commented.at[i], path) != 0) {
            faults_add_warning(faults,
                               "%s is skipped: only .json files, without comments, are read",
                               commented.at[i]);
        }
    }
    paths_free(&commented);
    if (!paths_collect(paths, path, ".json", problem)) {
        return false;
    }
    size_t kept = 0;
    LIST_EACH (i, *paths) {
        if (path_ends_with(paths->at[i], ".schema.json") && strcmp(paths->at[i], path) != 0) {
            free(paths->at[i]);
        } else {
            paths->at[kept++] = paths->at[i];
        }
    }
    paths->count = kept;
    return kept || fail(problem, "%s holds no .json files but a schema", path);
}

Catalog *catalog_read(CatalogSource source, Faults *faults) {
    if (source.text.data) {
        return parse(&(CatalogFile){source.name, source.text}, 1, faults);
    }
    Paths paths = {0};
    Problem problem;
    Catalog *catalog = NULL;
    if (find_files(source.name, &paths, faults, &problem)) {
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
