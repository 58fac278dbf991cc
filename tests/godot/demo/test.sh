#!/usr/bin/env bash
# Plays the demo's two windows with real keys and clicks, kills its servers, and asks Coffer what came of it.
# With an argument, it also saves a screenshot there.
picture=${1:+$(realpath "$1")}
# shellcheck source=tests/godot/support/common.sh
source "$(dirname "$0")/../support/common.sh"
# shellcheck source=tests/godot/demo/playing.sh
source "$ROOT/tests/godot/demo/playing.sh"

ALL_ORE=20
crafted_ore=0
declare -A before

in_veins() { grep '^vein Iron' "$who.seen" | sum; }
# Coffer lists no item that has never been made.
exists() { coffer supply --json | { grep -oP '"item":"iron_ore","exist":\K[0-9]+' || true; } | sum; }

# The piles that count are those that the window shows, and Coffer must have no ore besides.
ore_adds_up() {
    local owner held=0
    for owner in ann bob @camp $(sed -nE 's/^pile pile_([0-9]+) .*/@pile.\1/p' "$who.seen"); do
        coffer export "$owner" >/dev/null || return
        held=$((held + $(saved "$owner" iron_ore)))
    done
    echo "$who: $(in_veins) in veins, $held held or on the ground, $crafted_ore crafted; Coffer has $(exists)"
    (($(in_veins) + held + crafted_ore == ALL_ORE && held == $(exists)))
}

# remember KEY...: those counts of both windows.
remember() {
    local who key
    for who in ann bob; do
        for key in "$@"; do
            before[$who $key]=$(fact "$key")
        done
    done
}
rises() { await exceeds "$1" "${before[$who $1]}"; }

# Lets the last sounds end, so that any more count as new.
hush() {
    local who
    for who in ann bob; do
        next_frame
        await exceeds quiet 44100
    done
    remember heard
}

# sounds COMMAND...: the window must play something for it.
sounds() {
    await exceeds quiet 4410
    remember heard
    "$@"
    rises heard
}

# come_back SERVER...: both windows said that they were reconnecting, and have a new link to each of those.
come_back() {
    local who server
    for who in ann bob; do
        rises veils
        for server in "$@"; do
            rises "$server"
        done
        await lacks 'label Reconnecting.*'
    done
}

nothing_happened() {
    # A right that comes and goes shows that all three links work, and that nothing is still on its way.
    turn_to bob
    walk_to 400 190
    sees 'flags \[bench\]'
    walk_to 305 200
    sees 'flags \[chest\]'
    for who in ann bob; do
        await ore_adds_up
        next_frame
        (($(fact heard) == ${before[$who heard]})) || die "$who heard something"
    done
}

# Else a restart would put the players where they stood a moment before.
places_are_saved() {
    local name x y
    for name in ann bob; do
        read -r _ _ x y < <(grep "^$name stands" ann.seen) || return
        awk -F '[(,)]' -v name="\"$name\": Vector2" -v x="$x" -v y="$y" \
            '$1 == name && ($2 - x) ^ 2 + ($3 - y) ^ 2 < 1 { found = 1 } END { exit !found }' "$world/world.cfg" || return
    done
}

has_fewer_than() { (($(in_veins) < $1)); }
has_swung_or_noticed() { exceeds heard "${before[ann heard]}" || exceeds veils "${before[ann veils]}"; }

# kill_while_mining SERVER: cofferd is paused first, so the kill comes while a swing has no answer.
kill_while_mining() {
    local units
    await places_are_saved
    units=$(in_veins)
    remember veils "$1"
    xdotool keydown e
    await has_fewer_than "$units"
    signal STOP cofferd
    for _ in 1 2; do # The first knock may be that of the swing before.
        await exceeds quiet 2000
        remember heard
        await has_swung_or_noticed
    done
    signal KILL "$1"
    [[ $1 == cofferd ]] || signal CONT cofferd
    xdotool keyup e
    hush
    come_back "$1"
    nothing_happened
}

start_demo
for who in ann bob; do
    sees 'Hotbar pickaxe .*'
    sees 'ann shows 5_pickaxe.svg'
    sees 'bob shows 5_pickaxe.svg'
    await ore_adds_up
    (($(fact heard) == 0)) || die "$who heard the first load"
done

echo "walking and mining"
turn_to ann
xdotool keydown s
sees 'a walk of ann was seen'
xdotool keyup s
sees 'ann stands .*'
walk_to 400 250
walk_to 545 220
xdotool key 2
sees 'label Needs your pickaxe'
xdotool key e
next_frame
walk_to 550 220
xdotool key 1
sees 'label E  Iron ore × 5'

echo "a third window can neither be another player, nor steer one, nor mine from afar"
port=$(option_of game port)
exits 0 run_headless visitor.gd "$port" ann
says "Wrong name or password."
exits 0 run_headless visitor.gd "$port" eve
ticket=$(sed -n 's/^ticket //p' said)
[[ $(cut -d. -f2 <<<"$ticket" | basenc --base64url -d 2>/dev/null) == *'"sub":"eve"'* ]] || die "not eve's: $ticket"
await lacks 'eve .*'
sees 'ann stands 550 220'
(($(exists) == 0)) || die "ore was mined"

sounds xdotool keydown e
sees 'vein Iron1 0'
xdotool keyup e
await ore_adds_up
sounds walk_to 610 180
holds ann iron_ore 5
await lacks 'pile .*'

echo "the bench, and armour"
walk_to 440 200
xdotool key e
click 'Bench iron_helmet'
click 'button Craft'
holds ann iron_helmet 1
crafted_ore=2
click 'Inventory iron_helmet'
sounds click 'Inventory empty'
sees 'ann shows 10_iron_helmet.svg'
walk_to 380 240
sees 'flags \[\]'
await lacks 'Bench .*'

echo "the chest"
walk_to 345 185
xdotool key e
sees 'Chest iron_armour .*'
shift_click 'Inventory iron_ore'
holds @camp iron_ore 3
shift_click 'Chest iron_armour'
holds ann iron_armour 1
xdotool key e i
await lacks 'Chest .*'
shift_click 'Inventory iron_armour'
sees 'ann shows 11_iron_armour.svg'
xdotool key i
turn_to bob
sees 'ann shows 10_iron_helmet.svg'
sees 'ann shows 11_iron_armour.svg'
walk_to 305 200
xdotool key e
shift_click 'Chest iron_ore'
holds bob iron_ore 3

echo "a trade"
xdotool key f
turn_to ann
click 'button Accept'
click 'Trade apple'
turn_to bob
click 'Trade iron_ore'
turn_to ann
sees 'Trade iron_ore .*'
click 'button Accept'
turn_to bob
sees 'label ann has accepted'
click 'button Accept'
holds ann iron_ore 3
holds bob apple 6

echo "a drop"
turn_to ann
walk_to 500 250
xdotool key 3 key q
sees 'pile pile_[0-9]+ iron_ore .*'
holds ann iron_ore 2
xdotool key 1
turn_to bob
xdotool key e
sees 'Chest wood .*'

for server in game cofferd; do
    echo "kill -9 of $server, with the chest open"
    await places_are_saved
    hush
    remember veils flag_changes $server
    signal KILL $server
    come_back $server
    who=bob
    rises flag_changes # With the game server, his rights ended.
    sees 'Chest wood .*'
    nothing_happened
    xdotool key e
    sees 'Chest wood .*'
done

echo "kill -9 of both, while a window with the chest open is stalled"
await places_are_saved
hush
remember veils game cofferd
signal STOP bob
signal KILL game
signal KILL cofferd
who=ann
rises game # The new game server has taken bob's rights back by now.
signal CONT bob
come_back game cofferd
who=bob
sees 'Chest wood .*'
nothing_happened
xdotool key e
sees 'Chest wood .*'

echo "kill -9 of game, while mining"
turn_to ann
walk_to 520 290
walk_to 590 325
kill_while_mining game

echo "kill -9 of cofferd, while mining"
turn_to ann
walk_to 520 290
walk_to 520 130
kill_while_mining cofferd

echo "the piles that came back can be picked up"
turn_to ann
carried=$(saved ann iron_ore)
sounds click 'pile pile_[0-9]+ iron_ore'
await ore_adds_up
(($(saved ann iron_ore) > carried)) || die "ann has picked up nothing"

turn_to bob
xdotool key Escape
await lacks 'Chest .*'
walk_to 500 240
play_the_stations
holds @guild wood 25

if [[ $picture ]]; then
    walk_to 400 370
    fish_for_loot
    fish_for_loot
    walk_to 420 345
    turn_to ann
    walk_to 500 240
    walk_to 475 280
    xdotool key e
    shift_click 'Guild iron_ingot'
    shift_click 'Inventory iron_ingot'
    turn_to bob
    walk_to 235 260
    xdotool key e
    shift_click 'Inventory fish'
    sees 'Furnace fish .*'
    photograph "$picture"
    xdotool key e
fi

echo "it outlasts a window that crashes, and ends when the other is closed"
hush # Lest a sound that is still playing count as a leak.
signal KILL ann
turn_to bob
walk_to 400 190
touch bob.close
wait "$demo"
demo=""
[[ ! -e $world ]] || die "the world is left over"
has_no_complaints demo.log
