#!/usr/bin/env bash
# Sourced after common.sh. The project that docs/godot.md starts with, and a play in it.

PAGE=$ROOT/docs/godot.md
WINDOWS=()

tidy() {
    ((${#WINDOWS[@]} == 0)) || kill "${WINDOWS[@]}" || true
}

# Starts a server with the page's chest, and writes ./project.
follow_the_manual() {
    serve --dev
    blocks_of sh "   " "$PAGE" | grep -F coffer | sed 's|build/bin/||' >stock.sh
    exits 0 bash stock.sh

    unzip -q "$GODOT_PACKAGE" -d project
    blocks_of gdscript "   " "$PAGE" >project/main.gd
    (($(wc -l <project/main.gd) <= 30)) || die "the first script has over 30 lines"
    # The one change, since the default port may be taken.
    sed -i "s/^\tadd_child(player)/\tplayer.address = \"$ADDRESS\"\n&/" project/main.gd
    cp "$ROOT/tests/godot/quickstart/observer.gd" project/
    main_scene VBoxContainer >project/main.tscn
    printf '%s\n' config_version=5 '[application]' 'config/name="quickstart"' 'run/main_scene="res://main.tscn"' \
        run/flush_stdout_on_print=true '[autoload]' 'Observer="res://observer.gd"' \
        '[rendering]' 'renderer/rendering_method="gl_compatibility"' >project/project.godot
}

holds() {
    printf 'expect saved %s\n' "$@" >expected.coffer
    await coffer run expected.coffer --dev
}

# clicks_once_it_shows NAME LEFT STACK BUTTON
clicks_once_it_shows() {
    local x y
    await grep -q "shows $3" "$1.log"
    read -r x y < <(sed -n 's/^shows .* at //p' "$1.log" | tail -n 1)
    xdotool mousemove $(($2 + x)) "$y" click "$4"
}

# play_two_windows COMMAND...: ann takes half of the wood, and bob sees that and takes the rest.
play_two_windows() {
    start_screen 2304x648
    local name left=0
    for name in ann bob; do
        # With one user:// for both, they would race to make Godot's shader cache.
        XDG_DATA_HOME=$WORK/.$name "$@" --audio-driver Dummy --max-fps 20 --position "$left,0" -- "$name" \
            >"$name.log" 2>&1 &
        WINDOWS+=($!)
        left=$((left + 1152))
    done
    await grep -q "shows wood x20" bob.log
    clicks_once_it_shows ann 0 "wood x20" 3
    holds "ann cursor wood 10"
    clicks_once_it_shows bob 1152 "wood x10" 1
    holds "bob cursor wood 10" "@camp count wood 0"
    await grep -q "shows <null>" ann.log
    for name in ann bob; do
        has_no_complaints "$name.log"
    done
}
