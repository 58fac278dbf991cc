#include "program/target.h"

#include "postgres/postgres_whole.h"
#include "sqlite/sqlite_store.h"

#include <stdio.h>

bool target_read(const Invocation *invocation, StoreTarget *target, Problem *problem) {
    if (option_is_typed(invocation, "data") && option_is_typed(invocation, "database")) {
        return fail(problem, "give --data or --database, not both");
    }
    const char *url = option_text(invocation, "database");
    if (url && !option_is_typed(invocation, "data")) {
        *target = (StoreTarget){.url = url};
    } else {
        *target = (StoreTarget){.folder = option_text(invocation, "data")};
    }
    return true;
}

Store *target_inspect(StoreTarget target, ReadMode mode, Problem *problem) {
    return target.url ? postgres_inspect(target.url, problem)
                      : sqlite_store_inspect(target.folder, mode, problem);
}

static void print_line(void *context, const char *line) {
    (void)context;
    fprintf(stderr, "%s\n", line);
}

const Reporter TERMINAL_REPORTER = {print_line};
