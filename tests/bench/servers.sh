#!/usr/bin/env bash
# Sourced by run: starts each server on the first core, and measures it from the second.
# shellcheck source=tests/support/shell.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/shell.sh"

ON_SERVER_CORE=(taskset -c 0)
ON_LOAD_CORE=(taskset -c 1)

cpu_ticks() { awk '{print $14 + $15}' "/proc/$SERVER/stat"; }
cpu_us() { awk '{ns += $1} END {printf "%d\n", ns / 1000}' "/proc/$SERVER"/task/*/schedstat; }
resident_kib() { awk '/VmRSS/ {print $2}' "/proc/$SERVER/status"; }
now_ms() { echo $((${EPOCHREALTIME//[.,]/} / 1000)); }

# Waits for the server that was just started, and sets ADDRESS.
await_listening() {
    SERVER=$!
    until grep -q "listening on" server.log; do
        kill -0 "$SERVER"
    done
    ADDRESS=$(grep -oP 'listening on \K[0-9.:]+' server.log)
}

# start_coffer [OPTION]...: on ./data as it stands.
start_coffer() {
    : >server.log
    "${ON_SERVER_CORE[@]}" cofferd serve --dev --data data --rate-limit 0 --listen "${ADDRESS:-127.0.0.1:0}" "$@" 2>server.log &
    await_listening
}

stop() {
    end_server KILL
    ADDRESS=""
    rm -rf data
}

# measured COMMAND...: adds the server's CPU for each request to the JSON that the command prints.
measured() {
    local line before=0 ticks=0
    { "${ON_LOAD_CORE[@]}" "$@" 2>&1 || true; } | while read -r line; do
        case $line in
        measuring) before=$(cpu_ticks) ;;
        measured) ticks=$(($(cpu_ticks) - before)) ;;
        "{"*) jq -c ".cpu_us = $ticks * 1e6 / $(getconf CLK_TCK) / .requests | .kib = $(resident_kib)" <<<"$line" ;;
        *) die "$line" ;;
        esac
    done
}

# coffer_run OPTION...
coffer_run() {
    start_coffer ${CATALOG:+--catalog "$CATALOG"}
    measured coffer bench --dev --server "$ADDRESS" --json "$@"
    stop
}

# websocket_run OPTION...: the same over WebSocket, without TLS.
websocket_run() {
    start_coffer --web 127.0.0.1:0
    measured coffer bench --dev --server "$(grep -oP 'WebSocket at \K\S+' server.log)" --json "$@"
    stop
}

# echo_run HOSTS PEERS CLIENTS SECONDS DEPTH RATE
echo_run() {
    : >server.log
    "${ON_SERVER_CORE[@]}" bench_echo_server "$1" "$2" 2>server.log &
    await_listening
    measured bench_echo_load "$ADDRESS" "${@:3}"
    stop
}

# redis_run CLIENTS DEPTH REQUESTS.
redis_run() {
    local port script before
    port=$(quiet_port) # since the last run's clients still hold some that the system hands out
    mkdir data
    "${ON_SERVER_CORE[@]}" redis-server --bind 127.0.0.1 --port "$port" --dir data --save "" \
        --appendonly yes --appendfsync always --auto-aof-rewrite-percentage 0 >server.log &
    SERVER=$!
    await grep -q "Ready to accept" server.log
    script=$(redis-cli -p "$port" script load "$(<"$ROOT/tests/bench/click.lua")")
    before=$(cpu_ticks)
    "${ON_LOAD_CORE[@]}" redis-benchmark -p "$port" -c "$1" -P "$2" -n "$3" -r "$1" --csv \
        evalsha "$script" 1 player:__rand_int__ 3 | tail -n 1 >redis.csv
    [[ $(redis-cli -p "$port" dbsize) == "$1" ]] || die "Redis did not run the script"
    jq -Rc "split(\",\") | map(fromjson) | {requests_per_second: .[1] | tonumber, p99_ms: .[6] | tonumber,
        cpu_us: ($(($(cpu_ticks) - before)) * 1e6 / $(getconf CLK_TCK) / $3)}" redis.csv
    stop
}

# median NAME FIELD: of the lines of NAME.json.
median() { jq -s "map(.$2) | sort | .[length / 2 | floor]" "$1.json"; }

# row WORK SERVER NAME [NOTE]
row() {
    printf '| %s | %s | %.0f | %.2f | %.1f | %s |\n' "$1" "$2" "$(median "$3" requests_per_second)" \
        "$(median "$3" p99_ms)" "$(median "$3" cpu_us)" "${4:-}"
}

# ratio NAME OTHER FIELD
ratio() { jq -n "$(median "$1" "$3") / $(median "$2" "$3") * 100 | round / 100"; }
