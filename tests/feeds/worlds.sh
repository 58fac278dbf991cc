#!/usr/bin/env bash
# Streams on a database that two worlds share.
# shellcheck source=tests/feeds/curl.sh
source "$(dirname "$0")/curl.sh"
export COFFER_DEV=1
NODES=()
tidy() { kill -KILL "${NODES[@]}" 2>/dev/null || true; }

# start WORLD
start() {
    cofferd serve --database "$TEST_DATABASE" --world "$1" --catalog catalog.json \
        --listen 127.0.0.1:0 --web 127.0.0.1:0 2>"$1.log" &
    NODES+=($!)
    await grep -q "listening on" "$1.log"
    await grep -q "WebSocket at" "$1.log"
}

# on WORLD: directs the requests that follow there.
on() { API=http://$(grep -oP 'WebSocket at ws://\K[0-9.:]+' "$1.log")/v1; }

echo '{"items": [{"id": 1, "key": "gold", "max_stack": 99}]}' >catalog.json
TICKET=$(coffer ticket shop --role game)
start north
start south
on north
post 200 add '{"player": "ann", "item": "gold", "count": 1}'
stream slots "inventory?player=ann"
await shows slots '.player == "ann"'

on south
post 200 mail_new '{"player": "ann", "text": "hi", "item": "gold", "count": 1}'
await awk '/^event: inventory/ { count++ } END { exit count < 2 }' slots
stream souths "ledger?player=ann&after=0"
await shows souths '.world == "south" and .cause == "mail_new"'
get 409 "stream/ledger?after=1"

# An open stream does not keep her in the north.
exits 0 coffer connect ann --server "$(grep -oP 'listening on \K[0-9.:]+' south.log)" </dev/null
await shows slots '.reason == "held_elsewhere"'

on north
stream norths "ledger?after=0"
post 200 add '{"player": "bob", "item": "gold", "count": 1}'
await ids_are norths "1 2"
