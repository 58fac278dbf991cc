#!/usr/bin/env bash
# The controls under real input, against a real server. With SHOTS, screenshots are saved in that folder.
# shellcheck source=tests/godot/support/common.sh
source "$(dirname "$0")/../support/common.sh"

new_project controls
# An editor that any script quits reports leaks of its own.
EXCUSED+='|leaked' checked "$GODOT" --headless --editor --path project --script controls/in_editor.gd | grep passed
# Godot's own clean-up reports leaked scripts after making their help.
mkdir help
EXCUSED+='|at exit' checked "$GODOT" --headless --path project --doctool "$WORK/help" \
    --gdscript-docs res://addons/coffer >/dev/null
for class in CofferContainerView CofferHotbar; do
    grep -q 'inherits="CofferSlots"' "help/$class.xml" || die "the help of $class does not lead to CofferSlots"
done
start_screen 1152x648
# Controls draw themselves in every frame, but that is rendered only where rig.gd asks.
for suite in mouse touch focus panels world looks surroundings wide leaving; do
    run_on_screen "controls/$suite.gd" --disable-render-loop --max-fps 250 | grep passed
done
