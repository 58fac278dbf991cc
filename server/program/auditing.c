// `cofferd audit`, and `cofferd move`, which is a copy between two audits.
#include "audit.h"
#include "clock.h"
#include "commands.h"
#include "data_folder.h"
#include "postgres_store.h"
#include "settings.h"
#include "sqlite_store.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void show_progress(int64_t documents) {
    enum { INTERVAL_MS = 2000 };
    static int64_t shown_ms;
    shown_ms = shown_ms ? shown_ms : steady_ms();
    if (steady_ms() - shown_ms >= INTERVAL_MS) {
        shown_ms = steady_ms();
        fprintf(stderr, "read %" PRId64 " documents\n", documents);
    }
}

// Closes the store, which may be NULL.
static bool audit_and_report(Store *store, Audit *audit, Problem *problem) {
    *audit = (Audit){.progress = show_progress};
    bool is_read = store && audit_run(store, audit, problem);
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
    const char *folder = NULL;
    const char *url = NULL;
    Problem problem;
    Audit audit;
    option_either(invocation, "data", &folder, "database", &url,
                  &problem); // of the two, the database wins
    Store *store =
        url ? postgres_store_inspect(url, &problem) : sqlite_store_inspect(folder, &problem);
    return !audit_and_report(store, &audit, &problem) ? report_failure(invocation, &problem)
           : audit.differences                        ? EXIT_FAILURE
                                                      : EXIT_SUCCESS;
}

static bool copy(const char *folder, PostgresSettings target, Problem *problem) {
    Store *source = sqlite_store_inspect(folder, problem);
    bool is_copied = source && postgres_store_fill(target, source, problem);
    if (source) {
        source->close(source);
    }
    return is_copied;
}

int command_move(const Invocation *invocation) {
    const char *folder = option_text(invocation, "data");
    PostgresSettings target = {.node = "move"};
    Problem problem = {"give --database"};
    if (!settings_read_database(invocation, &target.url, &target.world, &problem) || !target.url) {
        return report_misuse(invocation, &problem);
    }
    Audit before;
    Audit after;
    int lock = data_folder_lock(folder, &problem);
    bool is_moved =
        lock >= 0 && audit_and_report(sqlite_store_inspect(folder, &problem), &before, &problem) &&
        (before.differences == 0 ||
         fail(&problem, "the folder fails its audit, so nothing was copied")) &&
        copy(folder, target, &problem) &&
        audit_and_report(postgres_store_inspect(target.url, &problem), &after, &problem) &&
        ((after.differences == 0 && after.owners == before.owners &&
          after.records == before.records) ||
         fail(&problem, "the two audits differ"));
    if (lock >= 0) {
        close(lock);
    }
    if (is_moved) {
        printf("%s is now the world %s. The folder is unchanged; do not serve it again.\n", folder,
               target.world);
    }
    return is_moved ? EXIT_SUCCESS : report_failure(invocation, &problem);
}
