// `cofferd audit`.
#include "audit.h"
#include "clock.h"
#include "commands.h"
#include "sqlite_store.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void show_progress(int64_t documents) {
    enum { INTERVAL_MS = 2000 };
    static int64_t shown_ms;
    shown_ms = shown_ms ? shown_ms : steady_ms();
    if (steady_ms() - shown_ms >= INTERVAL_MS) {
        shown_ms = steady_ms();
        fprintf(stderr, "read %" PRId64 " documents\n", documents);
    }
}

int command_audit(const Invocation *invocation) {
    Problem problem;
    Audit audit = {.progress = show_progress};
    Store *store = sqlite_store_inspect(option_text(invocation, "data"), &problem);
    bool is_read = store && audit_run(store, &audit, &problem);
    if (store) {
        store->close(store);
    }
    if (is_read) {
        printf("%sowners: %" PRId64 ", records: %" PRId64 ", differences: %" PRId64 "\n",
               buffer_text(&audit.report), audit.owners, audit.records, audit.differences);
    }
    buffer_free(&audit.report);
    return !is_read            ? report_failure(invocation, &problem)
           : audit.differences ? EXIT_FAILURE
                               : EXIT_SUCCESS;
}
