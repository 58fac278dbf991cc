#!/usr/bin/env bash
# What docs/worlds.md says, with the programs as users run them.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
export COFFER_DEV=1
declare -A NODES

tidy() { kill -KILL "${NODES[@]}" "${PLAYER:-}" 2>/dev/null || true; }

# start NAME WORLD [URL]
start() {
    : >"$1.log"
    cofferd serve --database "${3:-$TEST_DATABASE}" --world "$2" --listen 127.0.0.1:0 --http 0 2>"$1.log" &
    NODES[$1]=$!
}

address_of() {
    await grep -q "listening on" "$1.log"
    grep -oP 'listening on \K[0-9.:]+' "$1.log"
}

readiness() { curl -s "$(grep -oP 'http://\S+' "$1.log")/readyz" | grep "$2"; }

# on NAME: plays the lines on its standard input there.
on() {
    cat >lines.txt
    exits 0 coffer run lines.txt --server "$(address_of "$1")"
}

serve --dev
exits 0 coffer connect alice <<<$'game add alice gold 100\ngame chest @box 9 public\ngame add @box wood 5\ngame key order-1\ngame add bob sword 1'
exits 1 cofferd move --data data --database "$TEST_DATABASE" --world north
says "another cofferd"
end_server KILL
exits 0 cofferd move --data data --database "$TEST_DATABASE" --world north
[[ $(grep -c "owners: 3, records: 3, differences: 0" said) == 2 ]] || die "$(<said)"
exits 1 cofferd move --data data --database "$TEST_DATABASE" --world north
says "not empty"

start north north
start south south
on south <<'END'
game chest @box 9 public
alice connect
alice open @box
expect alice @box:0 empty
alice move 0 @box:0 30
game add alice sword 1 -> value 4398046511105
END
start spare north
await readiness spare "standing by"

# While alice plays in the south, the north cannot touch her, but can write to her.
mkfifo typed
coffer connect alice --server "$(address_of south)" <typed >alice.log &
PLAYER=$!
exec 3>typed
await grep -q gold alice.log
exits 1 coffer add alice gold 1 --server "$(address_of north)"
says "in the world south"
says held_elsewhere
on south <<<$'game key order-2\ngame add alice gold 1'
on north <<'END'
game key order-2
game add alice gold 1 -> repeated
game mail alice gold 9
expect saved @box 0 wood 5
expect supply gold 110
expect supply gold by add:+101 mail_new:+9
END
await grep -q "a letter has come" alice.log
on south <<<$'game key order-1\ngame add bob sword 1 -> repeated\ngame add bob gold 1'
on north <<<$'alice connect\nalice claim 1\nexpect alice count gold 80'
await grep -q "offline.*replaced" alice.log
exec 3>&-
exits 0 coffer history of alice item gold --server "$(address_of north)"
says "move in south"
says "claim in north"

kill -TERM "${NODES[north]}"
wait "${NODES[north]}"
on spare <<<'expect saved @box 0 wood 5'

$TEST_DATABASE_CONTROL stop -m immediate
await readiness south "the store is failing"
$TEST_DATABASE_CONTROL start
await readiness south ok
on south <<<'expect saved @box 0 gold 30'
exits 0 cofferd audit --database "$TEST_DATABASE"

exits 0 psql "$TEST_DATABASE" --command "UPDATE coffer_cell SET value = set_byte(value, 5, 31)
    WHERE world = 2 AND key = 'chest/box' AND name = 's/main:0'"
exits 1 cofferd audit --database "$TEST_DATABASE"
says "gold: @box in south has 31, but the ledger says 30"
exits 0 psql "$TEST_DATABASE" --command "DELETE FROM coffer_cell WHERE key LIKE 'session/%'; UPDATE coffer_format SET version = 3"
exits 1 cofferd serve --database "$TEST_DATABASE" --listen 127.0.0.1:0
says "from a newer Coffer"
exits 2 cofferd serve --database "postgresql://coffer:hunter2@[broken"
never_says hunter2

# Nodes that start together make the tables once.
exits 0 psql "$TEST_DATABASE" --command "CREATE DATABASE fresh"
for world in a b c d; do
    start $world $world "${TEST_DATABASE%/*}/fresh"
done
for world in a b c d; do
    address_of $world >/dev/null
    ! grep error $world.log || die "the node $world had trouble"
done
