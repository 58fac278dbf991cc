#include "embedded/copying.h"

#include "crypto/crypto.h"
#include "embedded/quiet_thread.h"
#include "maintenance/restore.h"
#include "node/data_folder.h"
#include "node/staging.h"
#include "sqlite/sqlite_store.h"

typedef struct {
    const char *from;
    const char *to;
    Problem *problem;
    bool is_done;
} Copy;

// The source is being served, so it needs no upgrade, and a restore has nothing else to say.
static void report_nothing(void *context, const char *line) {
    (void)context;
    (void)line;
}

static bool copy_into_locked(const char *from, const char *to, Problem *problem) {
    if (folder_has_store(to)) {
        return fail(problem, "%s holds a save already; a copy never overwrites", to);
    }
    if (!staging_begin(to, problem)) {
        return false;
    }
    Store *source = sqlite_store_inspect(from, READ_BESIDE_SERVER, problem);
    if (source == NULL) {
        return false;
    }
    Restore restore = {{report_nothing}};
    random_bytes((uint8_t *)&restore.random, sizeof restore.random);
    restore_note_replaced(&restore, source);
    bool is_done = staging_prepare(to, source, restore_editor(&restore), problem) &&
                   staging_put_in_place(to, problem);
    restore_free(&restore);
    return is_done;
}

static void run_copy(void *context) {
    Copy *copy = context;
    int lock = data_folder_lock(copy->to, copy->problem);
    if (lock >= 0) {
        copy->is_done = copy_into_locked(copy->from, copy->to, copy->problem);
        lock_release(lock);
    }
}

// Not on the caller's thread, where a limit on the size of files would raise a signal.
bool save_copy(const char *from, const char *to, Problem *problem) {
    Copy copy = {from, to, problem};
    uv_thread_t thread;
    if (quiet_thread_start(&thread, run_copy, &copy, problem)) {
        uv_thread_join(&thread);
    }
    return copy.is_done;
}
