#!/usr/bin/env bash
# Measures a node on PostgreSQL beside one on SQLite. It is run under with_database, on the server's core.
# shellcheck source=tests/bench/servers.sh
source "$(dirname "$0")/servers.sh"

sql() { psql "$TEST_DATABASE" -qAtc "SET client_min_messages = error; $1"; }

start_node() {
    sql "DROP SCHEMA public CASCADE; CREATE SCHEMA public"
    start_coffer --database "$TEST_DATABASE" --world bench
}

# Prints the CPU ticks of all the database's processes, the bytes of its log, and its transactions.
database_counters() {
    local postmaster
    postmaster=$(head -n 1 "$(sql "SHOW data_directory")/postmaster.pid")
    for process in "$postmaster" $(pgrep -P "$postmaster"); do
        cat "/proc/$process/stat" 2>/dev/null || true
    done | awk '{sum += $14 + $15} END {print sum}'
    sql "SELECT pg_current_wal_lsn() - '0/0' UNION ALL SELECT pg_snapshot_xmax(pg_current_snapshot())::text::numeric"
}

# steady_load PLAYERS
steady_load() {
    local seconds=$((LENGTH * 4)) line
    start_node
    "${ON_LOAD_CORE[@]}" coffer bench --dev --server "$ADDRESS" --json --clients "$1" --rate 1 --work mixed \
        --seconds $seconds 2>&1 | while read -r line; do
        case $line in
        measuring | measured) database_counters | jq -s . >"$line.json" ;;
        "{"*) echo "$line" >load.json ;;
        *) die "$line" ;;
        esac
    done
    stop
    jq -rs "(.[:2] | transpose | map((.[1] - .[0]) / $seconds)) as [\$ticks, \$bytes, \$commits] |
        \"$1 players, once a second: PostgreSQL takes \(\$ticks * 100 / $(getconf CLK_TCK) | round)% of a core, \" +
        \"\(\$commits | round) commits and \(\$bytes / 1024 | round) KiB of log a second; p99 \(.[2].p99_ms) ms.\"" \
        measuring.json measured.json load.json
}

for _ in $(seq "$ROUNDS"); do
    coffer_run --clients 1000 --seconds "$LENGTH" >>sqlite.json
    start_node
    measured coffer bench --dev --server "$ADDRESS" --json --clients 1000 --seconds "$LENGTH" >>postgres.json
    stop
done
row "1,000 clicking" "Coffer on SQLite" sqlite
row "" "Coffer on PostgreSQL" postgres "$(ratio postgres sqlite requests_per_second) x SQLite"
steady_load 1000
steady_load 4000
