#!/usr/bin/env bash
# Sourced after common.sh: starts the demo by its own script, and gives the test hands and eyes.

demo="" world=""
declare -A windows
# The probe has some of the frames rendered.
WINDOW_OPTIONS=(--audio-driver Dummy --max-fps 10 --disable-render-loop)

tidy() {
    for name in cofferd bob; do
        [[ ! -f $world/$name.pid ]] || signal CONT $name 2>/dev/null || true
    done
    [[ -z $demo ]] || { kill "$demo" && wait "$demo"; } || true
    [[ -z $demo ]] || cat demo.log # It has not got to its end.
}

add_probe() {
    cp "$ROOT"/tests/godot/demo/*.gd project/
    printf '[autoload]\nProbe="*res://probe.gd"\n' >>project/project.godot
}

# run_demo MODE: it is empty for the two servers.
run_demo() {
    project/demo/run ${1:+"$1"} "${WINDOW_OPTIONS[@]}" >demo.log 2>&1 &
    demo=$!
}

# find_windows NAME...: waits for those, and notes their processes in $world.
find_windows() {
    local name
    for name in "$@"; do
        await test -f "$name.seen"
    done
    # Only now, since a search fails if any window closes meanwhile.
    for name in "$@"; do
        await xdotool search --name "^Coffer demo: $name"
        windows[$name]=$(<said)
        xdotool getwindowpid "${windows[$name]}" >"$world/$name.pid"
    done
}

# As in a fresh checkout, where the script has to import the project.
start_demo() {
    mkdir -p project/addons
    cp -r "$ROOT/client/godot/addons/coffer" project/addons/
    demo_files
    add_probe
    start_screen 1600x600
    run_demo ""
    await grep -q -e --server demo.log
    COFFER_SERVER=$(grep -oP -- '--server \K\S+' demo.log)
    export COFFER_SERVER COFFER_DEV=1
    world=$(grep -oP 'cat \K.*(?=/game.pid)' demo.log)
    find_windows ann bob
}

# option_of NAME KEY: what that process has on its command line.
option_of() { tr '\0' '\n' <"/proc/$(<"$world/$1.pid")/cmdline" | sed -n "s/^--$2=//p"; }

# signal SIGNAL NAME: to that server or window.
signal() { kill "-$1" "$(<"$world/$2.pid")"; }

# turn_to NAME: what follows is about that player's window.
turn_to() {
    who=$1
    xdotool windowfocus --sync "${windows[$who]}"
    next_frame
}

# shows PATTERN: some line of the probe's matches as a whole.
shows() { grep -xE -- "$1" "$who.seen" || { cat "$who.seen" && false; }; }
lacks() { ! shows "$1"; }
sees() { await shows "$1"; }
fact() { awk -v key="$1" '$1 == key { print $2 }' "$who.seen"; }
exceeds() { (($(fact "$1") > $2)); }
# The window has then drawn a whole frame that began after now.
next_frame() { await exceeds frames $(($(fact frames) + 1)); }

point() { xdotool mousemove --window "${windows[$who]}" "$1" "$2"; }

# point_at PATTERN: at the first thing that the probe lists so, before its place.
point_at() {
    local x y
    sees "$1 [0-9]+ [0-9]+"
    next_frame # A panel is laid out a frame after it shows.
    sees "$1 [0-9]+ [0-9]+"
    read -r x y < <(awk '{ print $(NF - 1), $NF }' said)
    point "$x" "$y"
}

click() { point_at "$1" && xdotool click 1; }
shift_click() { point_at "$1" && xdotool keydown shift click 1 keyup shift; }

walk_to() {
    point "$1" "$2"
    xdotool click 1
    sees "$who stands $1 $2"
}

# The next three play the stations in this order, from 500 240, with all panels closed.
fish_for_loot() {
    walk_to 550 385
    sees 'label E  Fish'
    xdotool key e
    sees "a label on $who said \+[12] Fish.*"
}

exhaust_the_quota() {
    walk_to 420 345
    xdotool key e
    sees 'label Common \(5 of 5 left.*'
    sees 'label Vault \(look only\)'
    shift_click 'Guild wood'
    sees 'label Common \(0 of 5 left.*'
    shift_click 'Guild iron_ingot'
    await grep 'refused shift: over_quota' demo.log
}

start_grilling() {
    walk_to 235 260
    xdotool key e
    sees 'a bar said Idle'
    shift_click 'Inventory fish'
    sees 'a bar said Grilled fish · [0-9] s'
}

play_the_stations() {
    echo "loot, the guild chest and the furnace"
    fish_for_loot
    exhaust_the_quota
    xdotool key e
    await lacks 'Guild .*'
    start_grilling
    shift_click 'Furnace grilled_fish'
    sees 'Inventory grilled_fish .*'
    xdotool key e
    await lacks 'Furnace .*'
}

# saved OWNER ITEM: how many units Coffer has saved for them.
saved() {
    coffer export "$1" | tr -d ' \n' | { grep -oP "\"item\":\"$2\",\"count\":\\K[0-9]+" || true; } | sum
}
sum() { awk '{ total += $NF } END { print total + 0 }'; }
has() { (($(saved "$1" "$2") == $3)) || { coffer export "$1" && false; }; }
holds() { await has "$@"; }

# photograph FILE
photograph() {
    local who
    for who in ann bob; do
        next_frame
    done
    touch ann.smile bob.smile
    await test ! -e ann.smile -a ! -e bob.smile
    run_headless picture.gd "$WORK/ann.png" "$WORK/bob.png" "$1"
}
