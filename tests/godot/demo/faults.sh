#!/usr/bin/env bash
# The demo's game server under a failing disk, a restore and unkind players. The arguments name the cases to run.
# shellcheck source=tests/godot/support/common.sh
source "$(dirname "$0")/../support/common.sh"

game=""
tidy() { [[ -z $game ]] || { kill -KILL "$game" 2>/dev/null && cat game.log; } || true; }

start_coffer() { serve --dev --catalog project/demo/catalog.json --http "$http"; }

# A write past the limit on a file's size then fails, as on a full disk. The log is spared by a pipe.
start_game() {
    : >game.log
    (
        trap '' XFSZ
        PATH=$WORK/bin:$PATH exec "$GODOT" --headless --path project -- --coffer="$ADDRESS" --port="$port" \
            --save="$WORK/world.cfg"
    ) > >(cat >game.log) 2>&1 &
    game=$!
}

kill_game() {
    kill -KILL "$game"
    wait "$game" 2>/dev/null || true
    game=""
    has_no_complaints game.log
}

game_is_gone() { ! kill -0 "$game"; }

# game_stops TEXT
game_stops() {
    await game_is_gone
    exits 1 wait "$game"
    game=""
    await grep -F -- "$1" game.log
}

play() { run_headless bots.gd "$ADDRESS" "$port" "$1" >said; }
all_is_confirmed() { curl -s --noproxy "*" "127.0.0.1:$http/metrics" | grep -E '^coffer_unconfirmed_events.* 0$'; }

mine_one() {
    start_game
    play mine
    await all_is_confirmed
}

# Only what was synced is left.
power_cut() {
    mine_one
    kill_game
    rm world.cfg
    [[ ! -f world.on_disk ]] || cp world.on_disk world.cfg
    start_game
    play look
    says "4 in the vein, 1 piles"
}

full_disk() {
    mine_one
    prlimit --pid "$game" --fsize=100
    game_stops "cannot save"
    start_game
    play look
    says "4 in the vein, 1 piles"
}

# With an empty list of accounts, anyone could take ann's name.
cut_short() {
    mine_one
    kill_game
    cp world.cfg whole.cfg
    for lines in 0 $(($(grep -n '^passwords' whole.cfg | cut -d: -f1) - 1)); do
        head -n "$lines" whole.cfg >world.cfg
        start_game
        game_stops "cannot read"
    done
}

# The world has a pile that Coffer no longer has, so the two must not go on together.
restore() {
    cofferd backup world.backup --data data >backup.log 2>&1
    mine_one
    end_server TERM
    cofferd restore world.backup --data data >restore.log 2>&1
    start_coffer
    game_stops "does not belong to this Coffer"
}

hog() { start_game && play hog; }
crowd() { start_game && play crowd; }
twice() { start_game && play twice && says "another window"; }
guess() { start_game && play guess && says "kept out"; }

new_demo_project
cp "$ROOT/tests/godot/demo/bots.gd" project/
mkdir bin
# The disk: a file's text is on it once the file is synced, and its new name once the folder is.
cat >bin/sync <<END
#!/bin/sh
if [ -f "\$1" ]; then cp "\$1" "$WORK/world.synced"; else mv "$WORK/world.synced" "$WORK/world.on_disk"; fi
END
chmod +x bin/sync

(($#)) || set -- power_cut full_disk cut_short restore hog crowd twice guess
for name in "$@"; do
    echo "${name//_/ }"
    http=$(quiet_port)
    start_coffer
    port=$(quiet_port)
    "$name"
    [[ -z $game ]] || kill_game
    end_server KILL
    rm -rf data world.*
done
