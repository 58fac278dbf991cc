#!/usr/bin/env bash
# Follows docs/godot.md: its first script in two windows, with real clicks, and then its other examples.
# shellcheck source=tests/godot/support/common.sh
source "$(dirname "$0")/../support/common.sh"
# shellcheck source=tests/godot/quickstart/windows.sh
source "$ROOT/tests/godot/quickstart/windows.sh"

follow_the_manual
list_extension
import_project
play_two_windows "$GODOT" --path project

cp -r "$ROOT"/tests/godot/{support,quickstart} project/
{ echo "extends RefCounted" && blocks_of gdscript "" "$PAGE"; } >project/examples.gd
run_headless quickstart/examples.gd
