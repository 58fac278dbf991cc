#!/usr/bin/env bash
# The prediction: against cases from the server's own rules, and then with a real server.
# shellcheck source=tests/godot/support/common.sh
source "$(dirname "$0")/../support/common.sh"

new_project prediction
run_headless prediction/cases.gd
run_headless prediction/limits.gd
run_headless prediction/live.gd
