#!/usr/bin/env bash
# A search by the ledger's index loses no record: over more dates and pages than one request reads,
# over several worlds, in pages that end early, and after a repair has made the index anew.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/common.sh"

# expect_same_as_unindexed JQ_CONDITION COUNT CHOICE...
expect_same_as_unindexed() {
    coffer history --json | jq -c "select($1) | .number" >expected
    coffer history "${@:3}" --json | jq -c .number >found
    cmp expected found || die "history ${*:3} differs from the whole ledger's"
    [[ $(wc -l <found) == "$2" ]] || die "history ${*:3} has $(wc -l <found) records, not $2"
}

expect_all_found() {
    expect_same_as_unindexed '.moves[0].to.player == "alice"' $((68 + ELSEWHERE)) of alice
    expect_same_as_unindexed '.moves[0].item == "stone"' 34 item stone
    expect_same_as_unindexed '.by == "game"' $((74 + ELSEWHERE)) by game
    expect_same_as_unindexed "any(.moves[]; .serial == $SERIAL)" 5 serial "$SERIAL"
}

start
connect_game
# First a page in each of 34 minutes, and then one every 20 minutes.
for minute in $(seq 34); do
    set_clock server $((minute * 60))
    tell "add alice wood 1"
done
for step in $(seq 34); do
    set_clock server $((3600 + step * 1200))
    tell "add alice stone 1"
done
set_clock server $((2 * DAY))
tell "chest @left 4096" "chest @right 4096" "add @left sword 4096"
for _ in 1 2; do
    tell "transfer @left @right" "transfer @right @left"
done
tell "add bob wood 1"
disconnect_game
set_clock server 0
SERIAL=$(coffer history item sword --json | jq -s '.[0].moves[100].serial')
(($(coffer history of bob --json | jq -s '.[0].number') > 256)) || die "no page has ended early"

ELSEWHERE=0
if [[ ${TEST_DATABASE:-} ]]; then
    start_node south "$TEST_DATABASE"
    exits 0 coffer add alice gold 1 --server "$(address_of south)"
    end_last_node TERM
    ELSEWHERE=1
fi
expect_all_found

end_server TERM
exits 0 cofferd repair "${STORE[@]}"
start
expect_all_found
end_server TERM
