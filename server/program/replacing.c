#include "program/replacing.h"

#include "node/staging.h"
#include "os/file.h"
#include "sqlite/sqlite_store.h"

#include <errno.h>
#include <time.h>

static bool set_store_aside(const char *folder, Problem *problem) {
    if (!folder_has_store(folder)) {
        return true;
    }
    char *aside = alloc_printf("%s/replaced-%lld-XXXXXX", folder, (long long)time(NULL));
    bool is_aside =
        (mkdtemp(aside) || fail(problem, "cannot write in %s: %s", folder, strerror(errno))) &&
        move_store(folder, aside, problem);
    if (is_aside) {
        printf("the old database is kept in %s\n", aside);
    }
    free(aside);
    return is_aside;
}

static bool swap_stores(const char *folder, Problem *problem) {
    return set_store_aside(folder, problem) && staging_put_in_place(folder, problem);
}

bool replace_database(const char *folder, Store *source, Editor editor, Problem *problem) {
    return staging_prepare(folder, source, editor, problem) && swap_stores(folder, problem);
}

bool replacing_resume(const char *folder, Problem *problem) {
    bool was_interrupted = staging_is_ready(folder) && !folder_has(folder, DATABASE_FILE);
    return !was_interrupted || swap_stores(folder, problem);
}
