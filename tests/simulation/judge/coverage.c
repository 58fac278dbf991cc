// The lists of request types and reasons are the protocol's own, so a new one fails the check
// until the simulator reaches it.
#include "coverage.h"

#include "base/alloc.h"
#include "proto/shapes.h"

#include <inttypes.h>

static const char *const SITUATION_TEXTS[] = {
#define X(NAME, text) text,
    SITUATION_TABLE(X)
#undef X
};

static const char *const RULE_TEXTS[] = {
#define X(NAME, text) text,
    RULE_TABLE(X)
#undef X
};

static const Reason REASONS[] = {
#define REASON(number, NAME, name, text) REASON_##NAME,
#include "proto/schema.def"
};

static void add_counts(int64_t *sums, const int64_t *parts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        sums[i] += parts[i];
    }
}

void coverage_add(Coverage *sum, const Coverage *part) {
    sum->seeds += part->seeds;
    sum->requests += part->requests;
    add_counts(sum->successes, part->successes, COUNT_OF(sum->successes));
    add_counts(sum->reasons, part->reasons, COUNT_OF(sum->reasons));
    add_counts(sum->seen, part->seen, COUNT_OF(sum->seen));
    add_counts(sum->rules, part->rules, COUNT_OF(sum->rules));
}

static bool report_count(const char *kind, const char *name, int64_t count) {
    printf("%10" PRId64 "  %-9s  %s%s\n", count, kind, name, count ? "" : "  NEVER REACHED");
    return count > 0;
}

// not_reading takes 4 MiB of unread snapshots, more than a whole run sends to one client. The last
// two take a second server.
static bool is_demanded(Reason reason) {
    return reason != REASON_OK && reason < REASON_UNREACHABLE && reason != REASON_NOT_READING &&
           reason != REASON_HELD_ELSEWHERE && reason != REASON_WANTED_ELSEWHERE;
}

bool coverage_report(const Coverage *coverage) {
    bool is_complete = true;
    for (int type = FIRST_OPERATION; type < SECTION_TYPES; type++) {
        if (section_name(type)) {
            is_complete &= report_count("succeeded", section_name(type), coverage->successes[type]);
        }
    }
    for (size_t i = 0; i < COUNT_OF(REASONS); i++) {
        Reason reason = REASONS[i];
        if (is_demanded(reason)) {
            is_complete &= report_count(reason < REASON_WRONG_VERSION ? "refused" : "dismissed",
                                        reason_name((int)reason), coverage->reasons[reason]);
        }
    }
    for (size_t i = 0; i < SITUATIONS; i++) {
        is_complete &= report_count("saw", SITUATION_TEXTS[i], coverage->seen[i]);
    }
    for (size_t i = 0; i < RULES; i++) {
        is_complete &= report_count("saw", RULE_TEXTS[i], coverage->rules[i]);
    }
    return is_complete;
}
