#!/usr/bin/env bash
# The C library passes the recordings, and fresh ones of today's server. A wrong one fails it.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
recordings=$ROOT/tests/conformance/recordings

exits 0 conformance-replay "$recordings"/*.json
mkdir fresh
exits 0 conformance-record fresh
exits 0 conformance-replay fresh/*.json
exits 0 diff <(ls fresh) <(ls "$recordings")

for slip in 's/"cue equip"/"cue pickup"/' 's/main:5 wood 5/main:5 wood 6/' 's/"request 2 click"/"request 3 click"/'; do
    sed "$slip" "$recordings/clicks.json" >wrong.json
    exits 1 conformance-replay wrong.json
    says "not expected"
done
