#!/usr/bin/env bash
# Plays every scenario over WebSocket. They mostly wait, so several play at once.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

find "$ROOT/tests/scenarios" -name '*.coffer' | sort >list
xargs --arg-file list --delimiter '\n' -n 10 -P 6 coffer test --transport websocket >log 2>&1 ||
    die "$(grep -v '^ok ' log)"
(($(grep -c '^ok ' log) == $(wc -l <list))) || die "some were not played: $(<log)"
