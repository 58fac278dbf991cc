#!/usr/bin/env bash
# The script time of a scrolling frame. It needs what ../run does.
# shellcheck source=tests/godot/support/common.sh
source "$(dirname "$0")/../support/common.sh"

new_project controls
start_screen 1152x648
run_on_screen controls/bench.gd
