#include "program/api_status.h"

#include "api/writing.h"
#include "clock/clock.h"

#include <inttypes.h>

#define ERROR "error"
#define WARNING "warning"

PRINTF_LIKE(3) static void put_alert(Buffer *out, const char *level, const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    put_object(out, NULL);
    put_word(out, "level", level);
    put_text(out, "text", buffer_slice(&text));
    end_object(out);
    buffer_free(&text);
}

// The store's own words may name hosts and users, so they stay in the log.
static void put_errors(Buffer *out, const Node *node) {
    const Stats *stats = &node->stats;
    if (!node->is_serving) {
        put_alert(out, node->is_standing_by ? WARNING : ERROR, "This node is not serving: %s.",
                  node_why_not_ready(node));
    }
    if (stats->damaged_documents) {
        put_alert(out, ERROR, "Damaged documents that need cofferd repair: %" PRId64 ".",
                  stats->damaged_documents);
    }
    if (stats->conservation_failures) {
        put_alert(out, ERROR,
                  "Requests refused for a bug in Coffer, which the log names: %" PRIu64 ".",
                  stats->conservation_failures);
    }
    if (node->catalog_faults.errors) {
        put_alert(
            out, ERROR,
            "The catalog's files had errors when they were last read, so a restart would fail.");
    }
}

static void put_warnings(Buffer *out, const Node *node) {
    const Stats *stats = &node->stats;
    const EngineSettings *limits = &node->settings.engine;
    if (stats->failed_commits) {
        put_alert(out, WARNING, "Commits that have failed since the start: %" PRIu64 ".",
                  stats->failed_commits);
    }
    for (size_t i = 0; i < stats->consumer_count; i++) {
        if (stats->consumers[i].unconfirmed * 2 >= limits->max_events) {
            put_alert(out, WARNING,
                      "The consumer %s has %" PRId64 " events to confirm. At %" PRId64
                      ", requests are refused.",
                      stats->consumers[i].name, stats->consumers[i].unconfirmed,
                      limits->max_events);
        }
    }
    if (stats->players * 10 >= limits->max_clients * 9) {
        put_alert(out, WARNING, "%" PRId64 " of %" PRId64 " places for players are taken.",
                  stats->players, limits->max_clients);
    }
    if (node->other_catalog_in.size) {
        put_alert(out, WARNING, "The world %.*s is served with another catalog.",
                  SLICE_ARGS(buffer_slice(&node->other_catalog_in)));
    }
    if (secrets_are_public(&node->secrets)) {
        put_alert(out, WARNING,
                  "The development secret is in use, so anyone on this machine can sign in.");
    }
}

static void put_histogram(Buffer *out, const char *name, const Histogram *histogram) {
    put_object(out, name);
    put_integer(out, "count", (int64_t)histogram->count);
    put_integer(out, "sum_us", (int64_t)histogram->sum_us);
    put_array(out, "bounds_us");
    for (size_t i = 0; i < HISTOGRAM_BUCKETS; i++) {
        put_integer(out, NULL, histogram_bound_us(i));
    }
    end_array(out);
    put_array(out, "buckets");
    for (size_t i = 0; i < HISTOGRAM_BUCKETS; i++) {
        put_integer(out, NULL, (int64_t)histogram->buckets[i]);
    }
    end_array(out);
    end_object(out);
}

static void put_requests(Buffer *out, const Stats *stats) {
    uint64_t all = 0;
    uint64_t done = 0;
    for (int type = 0; type < SECTION_TYPES; type++) {
        done += stats->requests[type][REASON_OK];
        for (int reason = 0; reason <= REASON_MAX; reason++) {
            all += stats->requests[type][reason];
        }
    }
    put_integer(out, "requests", (int64_t)all);
    put_integer(out, "refusals", (int64_t)(all - done));
}

void status_write(Buffer *out, const Node *node, const Claims *claims) {
    const Stats *stats = &node->stats;
    put_object(out, NULL);
    put_word(out, "name", claims->name);
    put_word(out, "role", role_name(claims->role));
    put_integer(out, "expires_at", claims->expires_at);
    put_word(out, "version", COFFER_VERSION);
    put_text_or_null(out, "world", slice_of(node->settings.engine.world));
    put_flag(out, "ready", node->is_serving);
    put_integer(out, "unix_ms", wall_ms());
    put_integer(out, "players", stats->players);
    put_integer(out, "games", stats->games);
    put_requests(out, stats);
    put_integer(out, "failed_commits", (int64_t)stats->failed_commits);
    put_integer(out, "saved_bytes", (int64_t)stats->bytes_saved);
    put_histogram(out, "latency", &stats->latency);
    put_histogram(out, "commits", &stats->commits);
    put_array(out, "alerts");
    put_errors(out, node);
    put_warnings(out, node);
    end_array(out);
    end_object(out);
}
