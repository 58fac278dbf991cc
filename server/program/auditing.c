// `cofferd audit`, and `cofferd move`, which is a copy between two audits.
#include "clock/clock.h"
#include "maintenance/audit.h"
#include "maintenance/upgrade.h"
#include "node/data_folder.h"
#include "postgres/postgres_whole.h"
#include "program/commands.h"
#include "program/settings.h"
#include "program/target.h"
#include "sqlite/sqlite_store.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void show_progress(void *context, int64_t documents) {
    enum { INTERVAL_MS = 2000 };
    int64_t *shown_ms = context;
    if (steady_ms() - *shown_ms >= INTERVAL_MS) {
        *shown_ms = steady_ms();
        fprintf(stderr, "read %" PRId64 " documents\n", documents);
    }
}

// Closes the store, which may be NULL.
static bool audit_and_report(Store *store, Audit *audit, Problem *problem) {
    int64_t shown_ms = steady_ms();
    *audit = (Audit){.progress = show_progress, .context = &shown_ms};
    bool is_read = store && audit_run(store, audit, problem);
    audit->context = NULL;
    if (store) {
        store->close(store);
    }
    if (is_read) {
        printf("%sowners: %" PRId64 ", records: %" PRId64 ", differences: %" PRId64 "\n",
               buffer_text(&audit->report), audit->owners, audit->records, audit->differences);
    }
    buffer_free(&audit->report);
    return is_read;
}

int command_audit(const Invocation *invocation) {
    StoreTarget target;
    Problem problem;
    if (!target_read(invocation, &target, &problem)) {
        return report_misuse(invocation, &problem);
    }
    Audit audit;
    if (!audit_and_report(target_inspect(target, READ_BESIDE_SERVER, &problem), &audit, &problem)) {
        return report_failure(invocation, &problem);
    }
    return audit.differences ? EXIT_FAILURE : EXIT_SUCCESS;
}

static bool copy(const char *folder, const char *url, const char *world, Problem *problem) {
    Filling filling = {sqlite_store_inspect(folder, READ_ALONE, problem), world};
    if (filling.source == NULL) {
        return false;
    }
    Reporter reporter = TERMINAL_REPORTER;
    bool is_copied = postgres_fill(url, &filling, upgrade_editor(&reporter), problem);
    filling.source->close(filling.source);
    return is_copied;
}

int command_move(const Invocation *invocation) {
    const char *folder = option_text(invocation, "data");
    const char *url = NULL;
    const char *world = NULL;
    Problem problem = {"give --database"};
    if (!settings_read_database(invocation, &url, &world, &problem) || !url) {
        return report_misuse(invocation, &problem);
    }
    Audit before;
    Audit after;
    int lock = data_folder_lock(folder, &problem);
    bool is_moved =
        lock >= 0 &&
        audit_and_report(sqlite_store_inspect(folder, READ_ALONE, &problem), &before, &problem) &&
        (before.differences == 0 ||
         fail(&problem, "the folder fails its audit, so nothing was copied")) &&
        copy(folder, url, world, &problem) &&
        audit_and_report(postgres_inspect(url, &problem), &after, &problem) &&
        ((after.differences == 0 && after.owners == before.owners &&
          after.records == before.records) ||
         fail(&problem, "the two audits differ"));
    if (lock >= 0) {
        lock_release(lock);
    }
    if (is_moved) {
        printf("%s is now the world %s. The folder is unchanged; do not serve it again.\n", folder,
               world);
    }
    return is_moved ? EXIT_SUCCESS : report_failure(invocation, &problem);
}
