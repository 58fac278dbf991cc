// `cofferd backup` and `cofferd restore`.
#include "crypto/crypto.h"
#include "documents/damage.h"
#include "documents/soundness.h"
#include "maintenance/restore.h"
#include "node/data_folder.h"
#include "os/file.h"
#include "postgres/postgres_whole.h"
#include "program/commands.h"
#include "program/replacing.h"
#include "program/settings.h"
#include "program/target.h"
#include "sqlite/backup.h"
#include "sqlite/sqlite_store.h"
#include "wiring/features.h"

typedef struct {
    StoreJob scan;
    int64_t format;
} DamageSearch;

static void check_document(StoreJob *job, Slice key, Slice cells) {
    if (cells.size && !document_is_sound(ALL_FEATURES, key, cells, ((DamageSearch *)job)->format)) {
        cell_put(&job->damage, (Cell){key});
    }
}

// Damage is copied as it is, so that one document does not keep all others from being safe.
static void warn_of_damage(Store *source) {
    enum { NAMED_MAX = 10 };
    DamageSearch search = {{JOB_SCAN, .range.is_everywhere = true, .visit = check_document},
                           source->format};
    source->run(source, &search.scan);
    size_t count = 0;
    Cell damaged;
    for (Reader keys = reader_of(buffer_slice(&search.scan.damage)); cell_next(&keys, &damaged);) {
        if (count++ < NAMED_MAX) {
            Buffer name = {0};
            damage_put_name(&name, damaged.name);
            fprintf(stderr, "warning: %s is damaged; run `cofferd repair`\n", buffer_text(&name));
            buffer_free(&name);
        }
    }
    if (count > NAMED_MAX) {
        fprintf(stderr, "warning: so are %zu more documents\n", count - NAMED_MAX);
    }
    store_job_release(&search.scan);
}

int command_backup(const Invocation *invocation) {
    const char *path = invocation->arguments[0];
    StoreTarget target;
    Problem problem;
    if (!target_read(invocation, &target, &problem)) {
        return report_misuse(invocation, &problem);
    }
    if (file_exists(path)) {
        fail(&problem, "%s exists; a backup never overwrites", path);
        return report_failure(invocation, &problem);
    }
    Store *source = target_inspect(target, READ_BESIDE_SERVER, &problem);
    if (source == NULL) {
        return report_failure(invocation, &problem);
    }
    warn_of_damage(source);
    bool has_worlds = target.url || sqlite_store_has_worlds(source);
    bool is_written = backup_write(source, has_worlds, path, &problem);
    source->close(source);
    return is_written ? EXIT_SUCCESS : report_failure(invocation, &problem);
}

// What is replaced may well be missing, or beyond reading.
static void note_replaced(Restore *restore, StoreTarget target) {
    Store *replaced = target_inspect(target, READ_ALONE, &(Problem){""});
    if (replaced) {
        restore_note_replaced(restore, replaced);
        replaced->close(replaced);
    }
}

// These two close the backup.

static bool restore_folder(Restore *restore, Store *backup, const char *folder, Problem *problem) {
    int lock = -1;
    if (sqlite_store_has_worlds(backup)) {
        fail(problem, "that is a backup of a PostgreSQL database; restore it with --database");
    } else {
        lock = data_folder_lock(folder, problem);
    }
    if (lock < 0) {
        backup->close(backup);
        return false;
    }
    note_replaced(restore, (StoreTarget){folder});
    bool is_done = replace_database(folder, backup, restore_editor(restore), problem);
    lock_release(lock);
    return is_done;
}

static bool restore_database(Restore *restore, Store *backup, const char *url, const char *world,
                             Problem *problem) {
    note_replaced(restore, (StoreTarget){.url = url});
    Filling filling = {backup, world, .replaces = true};
    bool is_done = postgres_fill(url, &filling, restore_editor(restore), problem);
    backup->close(backup);
    if (is_done && filling.kept_in.size) {
        printf("the old data is kept in the table %s\n", buffer_text(&filling.kept_in));
    }
    buffer_free(&filling.kept_in);
    return is_done;
}

static bool restore_from(Restore *restore, const char *path, StoreTarget target, const char *world,
                         Problem *problem) {
    if (!file_exists(path)) {
        return fail(problem, "there is no backup at %s", path);
    }
    Store *backup = sqlite_store_inspect(path, READ_ALONE, problem);
    if (backup == NULL) {
        return false;
    }
    warn_of_damage(backup);
    return target.url ? restore_database(restore, backup, target.url, world, problem)
                      : restore_folder(restore, backup, target.folder, problem);
}

// For data that other means have put back, such as pg_restore or a disk's snapshot.
static bool restore_in_place(Restore *restore, StoreTarget target, Problem *problem) {
    if (target.url) {
        return postgres_edit(target.url, restore_editor(restore), problem);
    }
    int lock = data_folder_lock_existing(target.folder, problem);
    if (lock < 0) {
        return false;
    }
    bool is_done = sqlite_store_edit(target.folder, restore_editor(restore), problem);
    lock_release(lock);
    return is_done;
}

int command_restore(const Invocation *invocation) {
    StoreTarget target;
    const char *world = NULL;
    Problem problem;
    if (!target_read(invocation, &target, &problem) ||
        (target.url && !settings_read_database(invocation, &target.url, &world, &problem))) {
        return report_misuse(invocation, &problem);
    }
    bool is_in_place = option_text(invocation, "in-place") != NULL;
    if (is_in_place == (invocation->count == 1)) {
        fail(&problem, "give either a backup's FILE or --in-place");
        return report_misuse(invocation, &problem);
    }
    Restore restore = {TERMINAL_REPORTER};
    random_bytes((uint8_t *)&restore.random, sizeof restore.random);
    bool is_done = is_in_place
                       ? restore_in_place(&restore, target, &problem)
                       : restore_from(&restore, invocation->arguments[0], target, world, &problem);
    restore_free(&restore);
    if (is_done) {
        printf("restored: every session has ended, and the counters have skipped ahead\n");
    }
    return is_done ? EXIT_SUCCESS : report_failure(invocation, &problem);
}
