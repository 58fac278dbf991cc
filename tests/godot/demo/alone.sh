#!/usr/bin/env bash
# The demo with Coffer inside it: alone, through a kill and a quit, and as a host with a guest.
# shellcheck source=tests/godot/support/common.sh
source "$(dirname "$0")/../support/common.sh"
# shellcheck source=tests/godot/demo/playing.sh
source "$ROOT/tests/godot/demo/playing.sh"

# ends STATUS
ends() {
    exits "$1" wait "$demo"
    demo=""
    has_no_complaints demo.log
}

# For a short cut around the script "run", which imports each time.
start_again() {
    rm -f ann.*
    "$GODOT" --path project "${WINDOW_OPTIONS[@]}" -- --mode=alone >demo.log 2>&1 &
    demo=$!
    find_windows ann
    turn_to ann
}

has_udp_socket() {
    find "/proc/$(<"$world/$1.pid")/fd" -lname 'socket:*' -printf '%l\n' | tr -dc '0-9\n' | grep -wFf - /proc/net/udp
}

# cofferd_opens SAVE EXPECTATION...
cofferd_opens() {
    rm -rf data
    cp -r "$1" data
    serve --catalog project/demo/catalog.json
    printf 'expect saved %s\n' "${@:2}" >expected.coffer
    exits 0 coffer run expected.coffer --secret-file data/secret
    end_server TERM
}

new_demo_project
unpack_extension
add_probe
start_screen 1600x600
world=$WORK

echo "alone"
run_demo alone
find_windows ann
turn_to ann
sees 'Hotbar pickaxe .*'
walk_to 400 250
walk_to 550 220
xdotool keydown e
sees 'vein Iron1 0'
xdotool keyup e
(($(fact heard) > 0)) || die "the swings were silent"
walk_to 610 180
await lacks 'pile .*'
sees 'Hotbar iron_ore .*'
xdotool key 4 key q
sees 'pile pile_[0-9]+ iron_ore .*'
exits 1 has_udp_socket ann
walk_to 500 240
play_the_stations

echo "after a kill, and after quitting"
signal KILL ann
ends 137
for _ in kill quit; do
    start_again
    sees 'Hotbar iron_ore .*'
    sees 'vein Iron1 0'
    sees 'pile pile_[0-9]+ iron_ore .*'
    (($(grep -c '^pile' ann.seen) == 1)) || die "the pile is not alone: $(<ann.seen)"
    touch ann.close
    ends 0
done
cofferd_opens "$XDG_DATA_HOME/godot/app_userdata/Coffer demo/world-items" "ann count iron_ore 4" \
    "@guild count wood 25"

echo "a host and a guest"
rm ann.*
run_demo host
find_windows ann bob
for who in ann bob; do
    sees 'Hotbar pickaxe .*'
done
exits 0 has_udp_socket ann
exits 0 run_headless visitor.gd "$(option_of ann port)" ann
says "Wrong name or password."
turn_to ann
walk_to 345 185
xdotool key e
shift_click 'Chest iron_armour'
shift_click 'Inventory axe'
sees 'Chest axe .*'
turn_to bob
sees 'ann stands 345 185'
walk_to 305 200
xdotool key e
shift_click 'Chest axe'
turn_to ann
await lacks 'Chest axe .*'
turn_to bob
xdotool key e
await lacks 'Chest .*'
walk_to 500 240
play_the_stations
save=$(option_of ann save)
signal KILL ann
who=bob
sees 'label Reconnecting.*'
cofferd_opens "${save%.cfg}-items" "ann count iron_armour 1" "ann count axe 0" "bob count axe 2" \
    "@guild count wood 25"
await exceeds quiet 44100 # Lest a sound that is still playing count as a leak.
touch bob.close
ends 0
