// `cofferd repair`.
#include "crypto/crypto.h"
#include "maintenance/repair.h"
#include "node/data_folder.h"
#include "postgres/postgres_whole.h"
#include "program/commands.h"
#include "program/replacing.h"
#include "program/sample_catalog.h"
#include "program/target.h"
#include "sqlite/sqlite_store.h"

// Copying every document that can be read into a new file mends whatever is wrong with the old
// one's structure.
static bool repair_folder(Repair *repair, const char *folder, Problem *problem) {
    int lock = data_folder_lock_existing(folder, problem);
    if (lock < 0) {
        return false;
    }
    Store *source = replacing_resume(folder, problem)
                        ? sqlite_store_inspect(folder, READ_ALONE, problem)
                        : NULL;
    bool is_done = source && replace_database(folder, source, repair_editor(repair), problem);
    lock_release(lock);
    return is_done;
}

static void keep_line(void *lines, const char *line) {
    buffer_printf(lines, "%s\n", line);
}

static bool open_sources(const Invocation *invocation, Repair *repair, Problem *problem) {
    const char *catalog = option_text(invocation, "catalog");
    const char *backup = option_text(invocation, "from");
    Faults faults = {0};
    repair->catalog = catalog_read(catalog_or_sample(catalog), &faults);
    repair->is_catalog_named = catalog != NULL;
    fputs(repair->catalog ? "" : buffer_text(&faults.lines), stderr);
    buffer_free(&faults.lines);
    if (repair->catalog == NULL) {
        return fail(problem, "the catalog has faults");
    }
    repair->backup = backup ? sqlite_store_inspect(backup, READ_ALONE, problem) : NULL;
    return backup == NULL || repair->backup;
}

int command_repair(const Invocation *invocation) {
    StoreTarget target;
    Problem problem;
    if (!target_read(invocation, &target, &problem)) {
        return report_misuse(invocation, &problem);
    }
    Buffer outcomes = {0}; // are true only once all is saved
    Repair repair = {TERMINAL_REPORTER, {keep_line, &outcomes}};
    repair.accepts_loss = option_text(invocation, "accept-loss") != NULL;
    random_bytes((uint8_t *)&repair.random, sizeof repair.random);
    bool is_done = open_sources(invocation, &repair, &problem) &&
                   (target.url ? postgres_edit(target.url, repair_editor(&repair), &problem)
                               : repair_folder(&repair, target.folder, &problem));
    if (is_done) {
        printf("%s%s\n", buffer_text(&outcomes),
               outcomes.size ? "repaired" : "no document was damaged");
    }
    if (repair.backup) {
        repair.backup->close(repair.backup);
    }
    catalog_destroy(repair.catalog);
    buffer_free(&outcomes);
    return is_done ? EXIT_SUCCESS : report_failure(invocation, &problem);
}
