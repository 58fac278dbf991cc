// An operator's commands on the data folder: backup, restore and rotate-secret.
#include "commands.h"
#include "core.h"
#include "data_folder.h"
#include "database.h"
#include "file.h"
#include "secrets.h"
#include "sqlite_store.h"

#include <errno.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const char *const STORE_FILES[] = {DATABASE_FILE, DATABASE_FILE "-wal", DATABASE_FILE "-shm",
                                          WITNESS_FILE};

int command_backup(const Invocation *invocation) {
    const char *target = invocation->arguments[0];
    char *source = alloc_printf("%s/" DATABASE_FILE, option_text(invocation, "data"));
    Problem problem;
    bool is_done =
        (file_exists(source) || fail(&problem, "there is no database at %s", source)) &&
        (!file_exists(target) || fail(&problem, "%s exists; a backup never overwrites", target)) &&
        database_copy(source, target, &problem);
    free(source);
    return is_done ? EXIT_SUCCESS : report_failure(invocation, &problem);
}

// A client that resumed would resend requests, and show state, from after the backup was made.
static bool end_sessions(const char *folder, Problem *problem) {
    Store *store = sqlite_store_open(folder, problem);
    if (store == NULL) {
        return false;
    }
    StoreJob scan = {.kind = JOB_SCAN, .visit = core_forget_sessions};
    store->run(store, &scan);
    StoreJob commit = {.kind = JOB_COMMIT, .input = scan.cells};
    if (!scan.failed) {
        store->run(store, &commit);
    }
    store->close(store);
    buffer_free(&scan.cells);
    *problem = scan.failed ? scan.problem : commit.problem;
    return !scan.failed && !commit.failed;
}

// With no `to`, removes them.
static bool move_store(const char *from, const char *to, Problem *problem) {
    bool is_moved = to == NULL || folder_make(to, problem);
    for (size_t i = 0; i < COUNT_OF(STORE_FILES) && is_moved; i++) {
        char *source = alloc_printf("%s/%s", from, STORE_FILES[i]);
        char *target = alloc_printf("%s/%s", to ? to : "", STORE_FILES[i]);
        if (file_exists(source)) {
            is_moved = to ? file_publish(source, target, problem)
                          : unlink(source) == 0 ||
                                fail(problem, "cannot remove %s: %s", source, strerror(errno));
        }
        free(source);
        free(target);
    }
    return is_moved;
}

static bool has_store(const char *folder) {
    bool is_found = false;
    for (size_t i = 0; i < COUNT_OF(STORE_FILES); i++) {
        char *path = alloc_printf("%s/%s", folder, STORE_FILES[i]);
        is_found |= file_exists(path);
        free(path);
    }
    return is_found;
}

static bool set_store_aside(const char *folder, Problem *problem) {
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

static bool restore(const char *backup, const char *folder, Problem *problem) {
    char *staging = alloc_printf("%s/restoring", folder);
    char *staged = alloc_printf("%s/" DATABASE_FILE, staging);
    bool is_done = folder_make(staging, problem) && move_store(staging, NULL, problem) &&
                   database_copy(backup, staged, problem) && end_sessions(staging, problem) &&
                   (!has_store(folder) || set_store_aside(folder, problem)) &&
                   move_store(staging, folder, problem);
    rmdir(staging);
    free(staged);
    free(staging);
    return is_done;
}

int command_restore(const Invocation *invocation) {
    const char *backup = invocation->arguments[0];
    const char *folder = option_text(invocation, "data");
    Problem problem;
    int64_t last_commit = 0;
    int lock = -1;
    bool is_done = (file_exists(backup) || fail(&problem, "there is no backup at %s", backup)) &&
                   database_check(backup, true, &last_commit, &problem) &&
                   (lock = data_folder_lock(folder, &problem)) >= 0 &&
                   restore(backup, folder, &problem);
    if (lock >= 0) {
        close(lock);
    }
    return is_done ? EXIT_SUCCESS : report_failure(invocation, &problem);
}

int command_rotate_secret(const Invocation *invocation) {
    const char *named = option_text(invocation, "secret-file");
    char *path = named ? alloc_text(named) : secrets_default_path(option_text(invocation, "data"));
    Problem problem;
    bool is_rotated = secrets_rotate(path, &problem);
    if (is_rotated) {
        printf("%s holds a new secret. After a SIGHUP, cofferd accepts it and %s.previous.\n", path,
               path);
    }
    free(path);
    return is_rotated ? EXIT_SUCCESS : report_failure(invocation, &problem);
}
