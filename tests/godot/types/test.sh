#!/usr/bin/env bash
# Godot's analyzer, with its warnings as errors. The addon and the demo must be typed throughout; tests need not be.
# shellcheck source=tests/godot/support/common.sh
source "$(dirname "$0")/../support/common.sh"

# Godot's own clean-up stops early if a class was loaded just after its base, and it then reports leaked scripts.
EXCUSED+='|at exit'

new_demo_project
cp -r "$ROOT/tests/godot/types" project/
run_headless types/settings.gd typed
run_headless types/load_all.gd addons demo | grep compiled

# Only now, since the demo's tests share its folder's name.
cp -r "$ROOT"/tests/godot/*/ project/
run_headless types/settings.gd
mapfile -t tests < <(cd "$ROOT/tests/godot" && printf '%s\n' */)
run_headless types/load_all.gd "${tests[@]}" | grep compiled

# The check can fail.
mkdir project/addons/sloppy
printf 'extends Node\nvar untyped = 1\n' >project/addons/sloppy/sloppy.gd
run_headless types/settings.gd typed
exits 1 "$GODOT" --headless --path project --script types/load_all.gd -- addons/sloppy
says "treated as error"
