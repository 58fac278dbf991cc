#!/usr/bin/env bash
# Sourced by shell tests. It moves into a new folder, and tidies up when the test ends.
set -euo pipefail
unset "${!COFFER_@}"

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
WORK=$(mktemp -d)
SERVER=""
SCREEN=""
export ROOT
cd "$WORK"

# A test may define this.
tidy() { :; }

finish() {
    local status=$?
    tidy
    [[ -z $SCREEN ]] || kill "$SCREEN" || true
    [[ -z $SERVER ]] || kill -KILL "$SERVER" 2>/dev/null || true
    ((status == 0)) || [[ ! -f $WORK/server.log ]] || tail -n 20 "$WORK/server.log"
    rm -rf "$WORK"
}
trap finish EXIT

die() {
    echo "FAILED at line ${BASH_LINENO[-2]} of $0: $*" >&2
    exit 1
}

# exits STATUS COMMAND...: runs it, and keeps all that it printed for `says`.
exits() {
    local wanted=$1 status=0
    shift
    "$@" >"$WORK/said" 2>&1 || status=$?
    ((status == wanted)) || die "$* exited with $status, not $wanted: $(<"$WORK/said")"
}

says() {
    grep -qF -- "$1" "$WORK/said" || die "expected \"$1\" in: $(<"$WORK/said")"
}

never_says() {
    ! grep -qF -- "$1" "$WORK/said" || die "did not expect \"$1\" in: $(<"$WORK/said")"
}

says_only() {
    says "$1"
    (($(wc -l <"$WORK/said") == 1)) || die "expected one line: $(<"$WORK/said")"
}

# await COMMAND...: tries it until it succeeds.
await() {
    local deadline=$((SECONDS + 60))
    until "$@" >"$WORK/said" 2>&1; do
        ((SECONDS < deadline)) || die "gave up waiting for $*: $(<"$WORK/said")"
        sleep 0.05
    done
}

# One that is free, and below those that the system hands out, so that none takes it during a restart.
quiet_port() {
    local port=$((10000 + RANDOM % 20000))
    while grep -q "$(printf ':%04X ' $port)" /proc/net/udp /proc/net/tcp; do
        port=$((10000 + RANDOM % 20000))
    done
    echo $port
}

# serve [OPTION]...: starts cofferd on ./data, and sets ADDRESS. A restart keeps the port.
serve() {
    : >server.log
    cofferd serve --data data --listen "${ADDRESS:-127.0.0.1:$(quiet_port)}" "$@" 2>server.log &
    SERVER=$!
    await grep -q "listening on" server.log
    ADDRESS=$(grep -oP 'listening on \K[0-9.:]+' server.log)
    export COFFER_SERVER=$ADDRESS
}

# end_server SIGNAL
end_server() {
    local status=0
    kill "-$1" "$SERVER"
    wait "$SERVER" 2>/dev/null || status=$?
    SERVER=""
    [[ $1 == KILL ]] || ((status == 0)) || die "cofferd exited with $status"
}

# start_screen WIDTHxHEIGHT: starts an X server of the test's own, and sets DISPLAY.
start_screen() {
    : >display
    # Without -noreset it restarts whenever its last client leaves, and drops one that is just arriving.
    Xvfb -noreset -displayfd 3 -screen 0 "$1x24" -nolisten tcp 3>display 2>screen.log &
    SCREEN=$!
    await grep -q . display
    DISPLAY=:$(<display)
    export DISPLAY
}
