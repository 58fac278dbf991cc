#!/usr/bin/env bash
# A letter returns to another world, and an erasure there takes the name out of this one's timers.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/../loss/common.sh"
export COFFER_CATALOG=$WORK/catalog.json

letters_last() { echo '{"items": [{"key": "gem"}], "letters": [{"from": "player", "seconds": '"$1"'}]}' >catalog.json; }
timers_are() { [[ $(ask "SELECT count(*) FROM coffer_cell WHERE key = 'world' AND name = 'u/bob'") == "$1" ]]; }

letters_last 1
start
start_node south "$TEST_DATABASE"
south=$(address_of south)
play <<'END'
game add bob gem 1
game add ann gem 2
game allow flag mail ann
ann connect
ann mail bob 0
END
COFFER_SERVER=$south play <<<$'ann connect\nawait ann letters 1:game:gem:1'

letters_last 100000
exits 0 coffer reload
play <<<$'ann connect\nann mail bob 1'
timers_are 1 || die "the letter has no timer"
COFFER_SERVER=$south play <<<'game erase bob'
await timers_are 0
play <<<$'ann connect\nexpect ann letters 1:game:gem:1 2:game:gem:1'
