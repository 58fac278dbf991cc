#!/usr/bin/env bash
# The vectors, and the conformance suite over both transports.
# shellcheck source=tests/godot/support/common.sh
source "$(dirname "$0")/../support/common.sh"

new_project conformance
run_headless conformance/vectors.gd
run_headless conformance/recordings.gd
checked conformance-live "$GODOT" --headless --path project --script conformance/live.gd
checked conformance-live --websocket "$GODOT" --headless --path project --script conformance/live.gd
