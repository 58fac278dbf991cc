#!/usr/bin/env bash
# Each world cleans up after an erasure in another, also one that was down. The audit holds while
# only some have, and a later player of that name keeps what is theirs.
# shellcheck source=tests/loss/erasure_common.sh
source "$(dirname "$0")/erasure_common.sh"

in_south() {
    local address
    address=$(address_of south)
    COFFER_SERVER=$address "$@"
}

has_no_notes() { [[ $(ask "SELECT count(*) FROM coffer_cell WHERE key LIKE 'erasure/%'") == 0 ]]; }
records_of() { coffer history of "$1" --json | jq -j '.cause + ":" + .moves[0].item + " "'; }

# She has a balance and all else in the south, and ends in the other world.
start_node south "$TEST_DATABASE" --ledger-age 1
in_south play <<<$'game add rosalind gold 4\nawait saved rosalind history none'
end_last_node TERM
start_node south "$TEST_DATABASE"
in_south play_her_life
in_south play <<<$'game add theodora gold 9\ngame transfer theodora @vault from 0 count 2\ntheodora connect\ntheodora crash'
end_last_node TERM
start
play <<<$'rosalind connect\nrosalind discard 0 1\ntheodora connect\ngame erase rosalind\ngame erase theodora'
end_server KILL
start
logged "cleaned up after"
expect_gone herwords
expect_kept rosalind theodora
exits 0 cofferd audit "${STORE[@]}"

play <<<'game add theodora gold 50'
end_server TERM
exits 0 cofferd backup pending.db "${STORE[@]}"
exits 0 cofferd restore pending.db "${STORE[@]}"
exits 0 cofferd audit "${STORE[@]}"
start
start_node south "$TEST_DATABASE"
in_south play <<<'game undo of @vault by game item gold apply 2 -> refused no_such_player'
in_south play <<<'game add theodora stone 1'
await has_no_notes
expect_gone rosalind herwords
[[ $(records_of theodora) == "add:gold add:stone " ]] || die "the namesake has $(records_of theodora)"
exits 0 cofferd audit "${STORE[@]}"

# Both serve. Ben, to whom she is shown in one world, is playing in the other.
play <<<$'game add ben stone 1\ngame show theodora to ben'
mkfifo moves
coffer connect ben --server "$(address_of south)" <moves >ben.log 2>&1 &
OTHERS+=($!)
exec 3>moves
logged "ben logged in" south
exits 0 coffer erase theodora
await has_no_notes
expect_gone theodora
kill -0 "${OTHERS[-1]}" || die "ben was sent away"
exits 0 cofferd audit "${STORE[@]}"
