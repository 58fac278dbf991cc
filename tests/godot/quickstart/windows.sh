#!/usr/bin/env bash
# Sourced after common.sh. The project that docs/godot.md starts with, and a play in it.

WINDOWS=()

tidy() {
    ((${#WINDOWS[@]} == 0)) || kill "${WINDOWS[@]}" || true
    stop_screen
}

# blocks_of LANGUAGE INDENT: prints the page's code blocks that have both.
blocks_of() { sed -n "/^$2\`\`\`$1\$/,/^$2\`\`\`\$/{/\`\`\`/d;s/^$2//;p}" "$ROOT/docs/godot.md"; }

# Starts a server with the page's chest, and writes ./project.
follow_the_manual() {
    serve --dev
    blocks_of sh "   " | grep -F coffer | sed 's|build/bin/||' >stock.sh
    exits 0 bash stock.sh

    mkdir project
    cp -r "$ROOT/client/godot/addons" project/
    blocks_of gdscript "   " >project/main.gd
    (($(wc -l <project/main.gd) <= 30)) || die "the first script has over 30 lines"
    # The one change, since the default port may be taken.
    sed -i "s/^\tadd_child(player)/\tplayer.address = \"$ADDRESS\"\n&/" project/main.gd
    printf '%s\n' '[gd_scene format=3]' '[ext_resource type="Script" path="res://main.gd" id="1"]' \
        '[node name="Main" type="VBoxContainer"]' 'script = ExtResource("1")' >project/main.tscn
    printf '%s\n' config_version=5 '[application]' 'config/name="quickstart"' 'run/main_scene="res://main.tscn"' \
        '[rendering]' 'renderer/rendering_method="gl_compatibility"' >project/project.godot
}

holds() {
    printf 'expect saved %s\n' "$@" >expected.coffer
    coffer run expected.coffer --dev
}

# clicks_the_wood LEFT BUTTON EXPECTATION: a window takes a while to show the chest, so this is tried until it works.
clicks_the_wood() {
    holds "$3" && return
    xdotool mousemove $(($1 + 35)) 70 click "$2"
    timeout 2 bash -c 'until coffer run expected.coffer --dev; do :; done'
}

# play_two_windows COMMAND...: ann takes half of the wood, and bob sees and takes the rest.
play_two_windows() {
    start_screen 1400x700
    local name left=0
    for name in ann bob; do
        "$@" --audio-driver Dummy --max-fps 20 --resolution 700x700 --position "$left,0" -- "$name" >"$name.log" 2>&1 &
        WINDOWS+=($!)
        left=$((left + 700))
    done
    await clicks_the_wood 0 3 "ann cursor wood 10"
    [[ -z ${SHOT:-} ]] || import -window root $SHOT
    await clicks_the_wood 700 1 "bob cursor wood 10"
    holds "@camp count wood 0"
    for name in ann bob; do
        has_no_complaints "$name.log"
    done
}
