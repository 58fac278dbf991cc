#!/usr/bin/env bash
# Plays the demo's two windows with real clicks, on an X server of its own, and asks the server what came of it.
# With an argument, it also saves a screenshot there, which needs ImageMagick.
picture=${1:+$(realpath "$1")}
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

demo=""
tidy() {
    [[ -z $demo ]] || { kill "$demo" && wait "$demo"; } || true
}

start_screen 1352x576
export HOME=$WORK XDG_DATA_HOME=$WORK
# OpenAL then writes what it plays to a file.
printf '[general]\ndrivers=wave\nsample-type=int16\n[wave]\nfile=%s\n' heard.wav >.alsoftrc
# Each window needs a file of its own, so each gets a folder.
mkdir wrappers alice bob
printf '#!/bin/sh\ncd "%s/$%s" && exec "%s" "$@"\n' "$WORK" 2 "$(command -v love)" >wrappers/love
chmod +x wrappers/love

PATH=$WORK/wrappers:$PATH "$ROOT/client/love/demo/run" >demo.log 2>&1 &
demo=$!
# Only once, since a search fails if any window closes meanwhile.
declare -A windows
for name in alice bob; do
    await xdotool search --name "^Coffer: $name$"
    windows[$name]=$(<said)
done
address=$(grep -oP -- '--server \K\S+' demo.log)

turn_to() {
    window=${windows[$1]}
    xdotool windowfocus --sync "$window"
}
point() { xdotool mousemove --window "$window" "$1" "$2"; }
# at TOP SLOT, where slots count from 0
at() {
    local column=$(($2 % 10)) row=$(($2 / 10))
    point $((42 + column * 44)) $(($1 + row * 44))
}
chest() { at 96 "$1"; }
worn() { at 230 "$1"; }
carried() { at 320 "$1"; }
recipe() { point 570 $((100 + $1 * 56)); }
click() { xdotool click "${1:-1}"; }
# The program reads the key's state when it gets to the click, so it stays down until that shows.
shift_click_until() {
    xdotool keydown shift click 1
    holds "$@"
    xdotool keyup shift
}
holds() {
    printf 'expect saved %s\n' "$@" >expected.coffer
    await coffer run expected.coffer --dev --server "$address"
}
has_heard() { (($(tail -c +100 "$1/heard.wav" | tr -d '\0\1\377' | wc -c) > 1000)); }
# No cue sounds in a window's first 30 frames, which on a busy machine outlast bob's first moves.
hears_when_equipping_again() {
    click 3
    holds "bob cursor pickaxe 1"
    click 3
    holds "bob equipment:weapon pickaxe 1"
    has_heard bob
}

turn_to alice
carried 0 && click 3
holds "alice cursor wood 12" "alice 0 wood 12"
chest 12 && click
holds "@camp 12 wood 12" "alice cursor empty"
carried 0 && click
holds "alice cursor wood 12"
carried 20 && click
holds "alice 20 wood 12"
! has_heard alice || die "alice heard a sound while loading, or without gaining anything"

turn_to bob
chest 12 && shift_click_until "bob count wood 12" "@camp 12 empty"
recipe 0 && click
holds "bob count wood 11" "bob count plank 36"
recipe 4 && shift_click_until "bob count potion 3" "bob count herb 0"
carried 4 && click
holds "bob cursor pickaxe 1"
worn 0 && click
holds "bob equipment:weapon pickaxe 1"
await hears_when_equipping_again

turn_to alice
carried 5 && click
holds "alice cursor helmet 1"
worn 1 && click
holds "alice equipment:head helmet 1"
await has_heard alice
recipe 5 && click
holds "alice count sword 2"
chest 3 && xdotool click --repeat 2 --delay 30 1
holds "alice cursor stone 99" "@camp count stone 21"
chest 3 && click
holds "alice cursor empty"
chest 6 && shift_click_until "alice count chainmail 1"

turn_to bob
chest 0 && click 3
holds "bob cursor iron_ore 20"
carried 13 && click
holds "bob 13 iron_ore 20"
recipe 3 && click
holds "bob count iron_ingot 1"
if [[ $picture ]]; then
    turn_to alice
    carried 4
    sleep 1
    import -window root "$picture"
fi

turn_to alice
point 426 60 && click
holds "@camp 0 stone 99" "@camp 2 coal 25"
point 350 60 && click
holds "alice count gold 250" "@camp count gold 0"

for name in alice bob; do
    turn_to $name
    xdotool key Escape
done
wait "$demo" || die "the demo failed: $(<demo.log)"
demo=""
exits 1 coffer online --dev --server "$address"
