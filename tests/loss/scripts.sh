#!/usr/bin/env bash
# A script never half runs, and one command can be retried.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/common.sh"

start
exits 0 coffer add pay gold 100
says "pay is a new player"
exits 0 coffer add pay gold 1
never_says "new player"

# stops_at N LINE...
stops_at() {
    exits 1 coffer connect game < <(printf '%s\n' "${@:2}")
    says "stopped at line $1"
}
stops_at 1 "key two words" "add pay sword 1"
stops_at 2 "batch" "remove pay gold 1O" "add pay sword 1" "commit"
stops_at 1 "remove pay gold 1000" "add pay sword 1"
stops_at 1 'note "unclosed' "add pay sword 1"
exits 1 coffer connect game <<<$'batch\nadd pay sword 1'
says "not sent"
play <<<'expect supply sword 0'

exits 0 coffer connect game <<<$'key a#1\nadd pay wood 1 # a comment\nkey a#2\nadd pay wood 1'
play <<<'expect supply wood 2'

ticket=$(coffer ticket shop --role game)
for _ in 1 2; do
    exits 0 env -u COFFER_DEV coffer add pay ring 1 --key "order 7" --ticket "$ticket" --json
done
says '"repeated":true'
play <<<'expect supply ring 1'
exits 1 coffer add pay ring 2 --key "order 7"
says key_reused

exits 1 coffer add PAY gold 1
says "did you mean the player pay?"
exits 0 coffer add PAY gold 1 --similar

# A refusal names its field, or its limit.
exits 1 coffer connect game <<<'chest @huge 5000'
says "slots"
says "4096"
exits 1 coffer connect game < <(seq -f 'listen consumer.%g' 65)
says "consumers"
says "at most 64"

# More players in one undo than the cache keeps.
for round in $(seq 40); do
    echo "game batch"
    seq -f "game add player.$round.%g coal 1" 128
    echo "game commit"
done | play
end_server TERM
start
exits 0 timeout 50 coffer undo item coal apply 40
play <<<'expect supply coal 0'
end_server TERM
