#!/usr/bin/env bash
# Saved stacks keep a renamed item's old key, so no catalog may give that key to another item. The
# check, a reload and the start all refuse one that does, and nobody's items change.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/common.sh"
export COFFER_CATALOG=catalog.json

# catalog ITEM...
catalog() {
    local IFS=,
    echo "{\"items\": [$*]}" >catalog.json
}
IRON='{"key": "iron_sword"}' GEM='{"key": "gem"}'
JOINED='cannot both be items'

expect_her_items() {
    play <<<$'expect saved ann 0 iron_sword 1\nexpect saved ann count gem 2\nexpect supply iron_sword 1'
}

# expect_no_start [OPTION]...
expect_no_start() {
    exits 1 timeout 60 cofferd serve "${STORE[@]}" --listen 127.0.0.1:0 "$@"
    says "$JOINED"
}

# expect_refusal ITEM...: of that catalog, while one that fits is being served.
expect_refusal() {
    catalog "$@"
    exits 1 cofferd check catalog.json "${STORE[@]}"
    says "$JOINED"
    exits 1 coffer reload
    says "$JOINED"
    exits 0 coffer connect game <<<$'dry\nreload -> refused bad_catalog'
    logged "the old one stays"
    ! grep "reloaded" server.log || die "the log claims a reload"
    expect_her_items
    end_server TERM
    expect_no_start
    catalog "$IRON" "$GEM"
    start
    expect_her_items
}

catalog '{"key": "sword"}' '{"key": "ruby"}' '{"key": "opal"}'
play_once <<<$'game add ann sword 1\ngame add ann ruby 1\ngame add ann opal 1'
catalog '{"key": "iron_sword", "was": ["sword"]}' '{"key": "gem", "was": ["ruby", "opal"]}'
start

expect_refusal "$IRON" "$GEM" '{"key": "sword"}'
expect_refusal "$IRON" "$GEM" '{"key": "relic", "was": ["sword"]}'
expect_refusal "$IRON" '{"key": "ruby"}' '{"key": "opal"}'
end_server TERM

# A world that is made after "was" has been taken out meets her old keys too.
if [[ ${TEST_DATABASE:-} ]]; then
    catalog "$IRON" "$GEM" '{"key": "sword"}'
    expect_no_start --world south
    catalog "$IRON" "$GEM"
    start --world south
    expect_her_items
    expect_refusal "$IRON" "$GEM" '{"key": "sword"}'
    end_server TERM

    # It keeps them for itself, should the first world lose its own.
    exits 0 ask "DELETE FROM coffer_cell WHERE key = 'world' AND world = 1 AND name LIKE 'r/%' RETURNING 1"
    says 1
    start --world south
    expect_her_items
    end_server TERM
fi
exits 0 cofferd audit "${STORE[@]}"
