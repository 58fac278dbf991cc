#!/usr/bin/env bash
# Sourced by the tests here. With TEST_DATABASE, STORE is that database; else the folder ./data.
# shellcheck source=tests/support/shell.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/shell.sh"
export COFFER_DEV=1 ASAN_OPTIONS=verify_asan_link_order=0
# shellcheck disable=SC2034 # the tests use it
DAY=86400
OTHERS=()

if [[ ${TEST_DATABASE:-} ]]; then
    STORE=(--database "$TEST_DATABASE")
else
    STORE=(--data data)
fi

tidy() { ((${#OTHERS[@]} == 0)) || kill -KILL "${OTHERS[@]}" 2>/dev/null || true; }

# start [OPTION]...: serves STORE, with a wall clock that `set_clock server SECONDS` moves.
# shellcheck disable=SC2120 # not every test has options
start() {
    : >server.log
    LD_PRELOAD=$ODD_MACHINE FALSE_CLOCK=$WORK/server.clock \
        cofferd serve "${STORE[@]}" --listen "${ADDRESS:-127.0.0.1:$(quiet_port)}" --http 0 "$@" 2>server.log &
    SERVER=$!
    logged "listening on"
    ADDRESS=$(grep -oP 'listening on \K[0-9.:]+' server.log)
    export COFFER_SERVER=$ADDRESS
}

# start_node WORLD URL [OPTION]...: another node, with the log WORLD.log and a clock of its own.
start_node() {
    : >"$1.log" # or an earlier node's address could be read from it
    LD_PRELOAD=$ODD_MACHINE FALSE_CLOCK=$WORK/$1.clock \
        cofferd serve --world "$1" --database "$2" --listen 127.0.0.1:0 "${@:3}" 2>"$1.log" &
    OTHERS+=($!)
}

# end_last_node SIGNAL
end_last_node() {
    kill "-$1" "${OTHERS[-1]}"
    wait "${OTHERS[-1]}" 2>/dev/null || [[ $1 == KILL ]] || die "a node did not stop cleanly"
    unset 'OTHERS[-1]'
}

address_of() {
    logged "listening on" "$1"
    grep -oP 'listening on \K[0-9.:]+' "$1.log"
}

# set_clock NAME SECONDS
set_clock() {
    ln -s -- "$2" new.clock
    mv -T new.clock "$1.clock"
}

# logged TEXT [NAME]
logged() { await grep -qF -- "$1" "${2:-server}.log"; }

# Plays the scenario on its standard input.
play() {
    cat >lines.coffer
    exits 0 coffer run lines.coffer
}

metrics() { curl --silent --noproxy '*' "$(grep -oP 'http://[0-9.:]+' server.log)/metrics"; }
has_metric() { metrics | grep -x -- "$1" >/dev/null; }

# ask SQL: of the store.
ask() {
    if [[ ${TEST_DATABASE:-} ]]; then
        psql --no-psqlrc --quiet --tuples-only --no-align "$TEST_DATABASE" --command "$1"
    else
        sqlite3 data/coffer.db "$1"
    fi
}

# A game that stays connected, with a wall clock that `set_clock game SECONDS` moves.
connect_game() {
    mkfifo orders
    : >game.log # or `tell` could take an earlier game's answer for this one's
    LD_PRELOAD=$ODD_MACHINE FALSE_CLOCK=$WORK/game.clock coffer connect game <orders >game.log 2>&1 &
    GAME=$!
    OTHERS+=("$GAME")
    exec 3>orders
    TOLD=0
}

has_obeyed() { grep -q "@told\.$TOLD\b" game.log || ! kill -0 "$GAME"; }

# tell LINE...: waits until that game has done them all.
tell() {
    printf '%s\n' "$@" "chest @told.$((++TOLD)) 1" "show @told.$TOLD" >&3
    await has_obeyed
    kill -0 "$GAME" 2>/dev/null || die "the game gave up: $(tail -n 5 game.log)"
}

disconnect_game() {
    exec 3>&-
    wait "$GAME" || die "the game had trouble: $(tail -n 5 game.log)"
    rm orders
}

# damage PATTERN: every document whose key is like that.
damage() {
    if [[ ${TEST_DATABASE:-} ]]; then
        exits 0 ask "UPDATE coffer_cell SET name = '\x01' || name, value = '\xff' WHERE key LIKE '$1' RETURNING 1"
    else
        exits 0 ask "UPDATE document SET cells = zeroblob(9) WHERE CAST(key AS TEXT) LIKE '$1' RETURNING 1"
    fi
    says 1
}

# remove PATTERN: likewise, without a trace.
remove() {
    if [[ ${TEST_DATABASE:-} ]]; then
        exits 0 ask "DELETE FROM coffer_cell WHERE key LIKE '$1' RETURNING 1"
    else
        exits 0 ask "DELETE FROM document WHERE CAST(key AS TEXT) LIKE '$1' RETURNING 1"
    fi
    says 1
}

# repair [OPTION]...: after which the audit must pass.
# shellcheck disable=SC2120 # not every test has options
repair() {
    exits 0 cofferd repair "${STORE[@]}" "$@"
    cp said repaired
    exits 0 cofferd audit "${STORE[@]}"
    exits 0 cat repaired
}

forget_everything() {
    rm -rf data
    [[ -z ${TEST_DATABASE:-} ]] || exits 0 ask "DROP SCHEMA public CASCADE; CREATE SCHEMA public"
}

# Starts the server, plays the scenario on its standard input, and stops it.
play_once() {
    cat >once.coffer
    start
    play <once.coffer
    end_server TERM
}
