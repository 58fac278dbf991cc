#!/usr/bin/env bash
# Plays each thing that the example game's README tells of.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

GAME=""
tidy() { [[ -z $GAME ]] || kill -KILL "$GAME" 2>/dev/null || true; }

start_game() {
    : >game.log
    example_sandbox "$ADDRESS" world.txt 600000 >game.log &
    GAME=$!
    await grep -q ready game.log
}

plays() {
    { echo "alice connect" && cat; } >play.txt
    exits 0 coffer run play.txt --dev
}

serve --dev --catalog "$ROOT/client/examples/sandbox/catalog.json"
start_game

plays <<'END'
# Mining wears the pickaxe. With no room, the ore spills.
alice use 1 at 0
await alice 3 ore 1
expect alice 1 pickaxe 1 {wear=4}
game add alice ore 11
alice use 1 at 1
await supply ore 13
expect saved @pile.1 0 ore 1

# A taken spot costs nothing, nor does ore outside the hotbar.
alice use 3 at 2
alice use 4 at 0
alice use 3 at 9
await alice 3 ore 3
expect alice count ore 11

alice use 0 at 13
await listed rights @furnace alice
alice open @furnace
alice click 4 shift
alice move 2 @furnace:fuel:0 2
await alice @furnace:output:0 ingot 2
alice click @furnace:output:0 shift

alice craft pickaxe -> refused missing_flag
alice use 0 at 12
await alice holds anvil
expect alice closed @furnace
alice craft pickaxe

alice use 1 at 2
alice use 1 at 3
alice use 1 at 4
await alice count pickaxe 1
END
exits 0 cat game.log
says "alice cannot use the ore there"

# It never saved, and still remembers. What was tied to its session has ended.
kill -KILL "$GAME"
wait "$GAME" 2>/dev/null || true
start_game
plays <<'END'
await alice lacks anvil
alice use 0 at 14
await alice carries compass:1
END
kill -TERM "$GAME"
wait "$GAME"
GAME=""
[[ $(grep -c ore world.txt) == 4 ]] || die "expected ore at 5, 6, 7 and 9: $(<world.txt)"

# It also stops while Coffer is away.
start_game
end_server KILL
kill -TERM "$GAME"
await test ! -e "/proc/$GAME/exe"
wait "$GAME"
serve --dev --catalog "$ROOT/client/examples/sandbox/catalog.json"

# A lost save does not bring mined blocks back.
start_game
kill -TERM "$GAME"
wait "$GAME"
GAME=""
rm world.txt
exits 1 example_sandbox "$ADDRESS" world.txt
says "world.txt"
