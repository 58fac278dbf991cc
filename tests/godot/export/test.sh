#!/usr/bin/env bash
# Exports the manual's first project as a Linux release build, and plays it without the project.
# shellcheck source=tests/godot/support/common.sh
source "$(dirname "$0")/../support/common.sh"
# shellcheck source=tests/godot/support/exporting.sh
source "$ROOT/tests/godot/support/exporting.sh"
# shellcheck source=tests/godot/quickstart/windows.sh
source "$ROOT/tests/godot/quickstart/windows.sh"

follow_the_manual
rm -r project/addons/coffer_server # It is optional.
export_project
play_two_windows "${EXPORTED[@]}"
