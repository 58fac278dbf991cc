#!/usr/bin/env bash
# coffer.dll replays the recordings, and plays live against cofferd.
# shellcheck source=tests/windows/common.sh
. "$(dirname "$0")/common.sh"

timeout 120 wine "$BIN/conformance-replay.exe" "$ROOT"/tests/conformance/recordings/*.json
conformance-live wine "$BIN/conformance-play.exe"
