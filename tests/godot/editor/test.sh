#!/usr/bin/env bash
# The icons of items.
# shellcheck source=tests/godot/support/common.sh
source "$(dirname "$0")/../support/common.sh"

new_project editor
run_headless editor/make_icons.gd
import_project
run_headless editor/icons.gd

# An exported game has no image files, only what was imported from them.
cat >project/export_presets.cfg <<'END'
[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/architecture="x86_64"
END
checked "$GODOT" --headless --path project --export-pack Linux "$WORK/game.pck" >/dev/null
checked "$GODOT" --headless --main-pack game.pck --script res://editor/icons.gd
