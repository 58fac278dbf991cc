#include "program/metrics.h"

#include "proto/shapes.h"
#include "wiring/features.h"

#include <inttypes.h>

static void put_family(Buffer *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP coffer_%s %s\n# TYPE coffer_%s %s\n", name, help, name, type);
}

static void put_counter(Buffer *out, const char *name, uint64_t value, const char *help) {
    put_family(out, name, "counter", help);
    buffer_printf(out, "coffer_%s %" PRIu64 "\n", name, value);
}

static void put_gauge(Buffer *out, const char *name, int64_t value, const char *help) {
    put_family(out, name, "gauge", help);
    buffer_printf(out, "coffer_%s %" PRId64 "\n", name, value);
}

static void put_histogram(Buffer *out, const char *name, const Histogram *histogram,
                          const char *help) {
    put_family(out, name, "histogram", help);
    uint64_t so_far = 0;
    for (size_t i = 0; i < HISTOGRAM_BUCKETS; i++) {
        so_far += histogram->buckets[i];
        buffer_printf(out, "coffer_%s_bucket{le=\"%g\"} %" PRIu64 "\n", name,
                      (double)histogram_bound_us(i) / 1e6, so_far);
    }
    buffer_printf(out, "coffer_%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, histogram->count);
    buffer_printf(out, "coffer_%s_sum %.6f\n", name, (double)histogram->sum_us / 1e6);
    buffer_printf(out, "coffer_%s_count %" PRIu64 "\n", name, histogram->count);
}

static void put_connections(Buffer *out, const Stats *stats) {
    put_family(out, "connections", "gauge", "Open connections, by role.");
    buffer_printf(out, "coffer_connections{role=\"anonymous\"} %" PRId64 "\n", stats->anonymous);
    buffer_printf(out, "coffer_connections{role=\"player\"} %" PRId64 "\n", stats->players);
    buffer_printf(out, "coffer_connections{role=\"game\"} %" PRId64 "\n", stats->games);
    put_family(out, "connections_ended_total", "counter", "Connections that ended, by reason.");
    for (int reason = 0; reason <= REASON_MAX; reason++) {
        if (stats->closes[reason]) {
            buffer_printf(out, "coffer_connections_ended_total{reason=\"%s\"} %" PRIu64 "\n",
                          reason_name(reason), stats->closes[reason]);
        }
    }
}

static void put_requests(Buffer *out, const Stats *stats) {
    put_family(out, "requests_total", "counter", "Requests, by type and by the answer's reason.");
    for (int type = 0; type < SECTION_TYPES; type++) {
        for (int reason = 0; reason <= REASON_MAX; reason++) {
            if (stats->requests[type][reason]) {
                buffer_printf(out, "coffer_requests_total{type=\"%s\",reason=\"%s\"} %" PRIu64 "\n",
                              type ? section_name(type) : "unknown", reason_name(reason),
                              stats->requests[type][reason]);
            }
        }
    }
}

// A name has no control characters, so these two are all that the format needs escaped.
static void put_label_value(Buffer *out, const char *name) {
    for (const char *byte = name; *byte; byte++) {
        buffer_printf(out, *byte == '"' || *byte == '\\' ? "\\%c" : "%c", *byte);
    }
}

static void put_consumers(Buffer *out, const Stats *stats) {
    put_family(out, "unconfirmed_events", "gauge",
               "Events that hold the quota until this consumer confirms them. Lossy consumers are "
               "left out.");
    for (size_t i = 0; i < stats->consumer_count; i++) {
        buffer_printf(out, "coffer_unconfirmed_events{consumer=\"");
        put_label_value(out, stats->consumers[i].name);
        buffer_printf(out, "\"} %" PRId64 "\n", stats->consumers[i].unconfirmed);
    }
}

static void put_feature_gauges(Buffer *out, const Stats *stats) {
    const int64_t *value = stats->feature_gauges;
    FEATURES_EACH (feature, ALL_FEATURES) {
        for (const Gauge *gauge = (*feature)->gauges; gauge && gauge->name; gauge++) {
            put_gauge(out, gauge->name, *value++, gauge->help);
        }
    }
}

void metrics_print(Buffer *out, const Stats *stats, bool is_ready) {
    put_gauge(out, "ready", is_ready, "1 while clients are served.");
    put_connections(out, stats);
    put_requests(out, stats);
    put_counter(out, "replayed_requests_total", stats->replays,
                "Resent requests that got their first answer.");
    put_histogram(out, "request_duration_seconds", &stats->latency,
                  "From a request's arrival until its answer is sent.");
    put_histogram(out, "commit_duration_seconds", &stats->commits,
                  "From handing a commit to the store until it is synced.");
    put_counter(out, "failed_commits_total", stats->failed_commits, "Commits that failed.");
    put_counter(
        out, "conservation_failures_total", stats->conservation_failures,
        "Transactions that were refused since they would have made or lost units without a cause.");
    put_counter(out, "damage_found_total", stats->damage_found,
                "Damaged documents that were found, with those that were saved again from memory.");
    put_gauge(out, "damaged_documents", stats->damaged_documents,
              "Documents that are known to be damaged, and wait for a repair.");
    put_counter(out, "received_bytes_total", stats->bytes_received,
                "Bytes of messages from clients.");
    put_counter(out, "sent_bytes_total", stats->bytes_sent, "Bytes of messages to clients.");
    put_counter(out, "saved_bytes_total", stats->bytes_saved,
                "Bytes of changes handed to the store.");
    put_gauge(out, "waiting_messages", stats->waiting_messages,
              "Clients' messages that wait for their turn.");
    put_gauge(out, "held_messages", stats->held_messages,
              "Messages to clients that wait for a commit.");
    put_gauge(out, "store_jobs", stats->store_jobs,
              "Commits, loads and scans that the store has yet to finish.");
    put_gauge(out, "kept_events", stats->kept_events,
              "Events that some consumer has yet to confirm.");
    put_consumers(out, stats);
    put_feature_gauges(out, stats);
    put_gauge(out, "cached_documents", stats->cached_entries,
              "Players, chests and sessions in memory.");
}
