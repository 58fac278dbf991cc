#!/usr/bin/env bash
# Nothing live keeps an erased player's name or writing, and the rest of the world is as it was.
# shellcheck source=tests/loss/erasure_common.sh
source "$(dirname "$0")/erasure_common.sh"

# Her first record becomes a balance.
start --ledger-age 1
play <<<$'game add rosalind gold 4\ngame mail rosalind dye 1\nawait saved rosalind history none'
end_server TERM
start
play_her_life
end_server TERM
start
echo '{"slots": [{"slot": 0, "item": "pouch", "contents": [{"slot": 0, "item": "trap", "bound_to": "rosalind"}]}]}' >bag.json
play <<<$'game assign @vault rosalind\ngame add ben stone 1\ngame import @vault bag.json\ngame clear @vault\ngame add Rosalind gold 1 -> refused similar_name\ngame crash'
expect_kept rosalind herwords balance/player/rosalind balance/mailbox/rosalind
exits 0 cofferd backup before.db "${STORE[@]}"

# The attic goes before any sweep has got to it, with a record of its own.
play <<<$'game erase rosalind\ngame destroy @attic discard'
await_clean_up
logged "cleaned up after 1 erasure"
expect_gone rosalind herwords
exits 0 cofferd audit "${STORE[@]}"
[[ -z $(coffer history of rosalind --json)$(coffer history by rosalind --json) ]] || die "she has records"
exits 0 coffer history by "(erased)"
says "40 gold from (erased "
[[ $(coffer history of ben --json | jq -r '.moves[0].from | keys[0]?' | head -n 1) == erased ]] ||
    die "the letter's record has no erased party"
play <<'END'
game listen shop
await game events dropped:(erased):gold:5
ben connect
expect ben letters 1:(erased):gold:100
expect listed rights @vault none
END
end_server TERM
expect_gone rosalind herwords

# A repair takes her event from the backup, and sets aside bytes that have her name.
damage event/1
if [[ ${TEST_DATABASE:-} ]]; then
    ask "UPDATE coffer_cell SET value = 'rosalind' WHERE key = 'event/1'"
else
    ask "UPDATE document SET cells = CAST('rosalind' AS BLOB) WHERE key = CAST('event/1' AS BLOB)"
fi
repair --from before.db
says "event/1: taken from the backup"
expect_kept damaged/event/1
start
logged "cleaned up after 1 erasure"
await_clean_up
expect_gone rosalind
end_server TERM

# Her records are folded as any others, and leave nothing in the index.
start --ledger-age 1
play <<<$'await saved ben history none\nawait saved @vault history none'
has_no_records() { [[ -z $(coffer history --json) ]]; }
await has_no_records
end_server TERM
exits 0 cofferd audit "${STORE[@]}"
if [[ ${TEST_DATABASE:-} ]]; then
    left=$(ask "SELECT count(*) FROM coffer_cell WHERE key LIKE 'index/%' OR key LIKE 'erasure/%'")
else
    left=$(ask "SELECT count(*) FROM document WHERE CAST(key AS TEXT) GLOB 'index/*' OR CAST(key AS TEXT) GLOB 'erasure/*'")
fi
((left == 0)) || die "$left documents are left over"
