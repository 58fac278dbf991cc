#!/usr/bin/env bash
# The list of players through damage, a repair, a restore and an erasure.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/../loss/common.sh"

play_once <<'END'
game add Rosalind gold 1
game add bob gold 1
game add cat gold 1
END
exits 0 cofferd backup backup.db "${STORE[@]}"

damage directory/rosalind%
damage player/cat
remove directory/bob%
exits 1 cofferd audit "${STORE[@]}"
says 'directory/rosalind\x09Rosalind is damaged'
says "bob is not in the list of players"
play_once <<<'expect listed players "" cat Rosalind'
repair
says 'directory/bob\x09bob: made again from the players'

start
play <<'END'
expect listed players "" bob cat Rosalind
game erase Rosalind
expect listed players "" bob cat
END
logged "cleaned up after 1 erasure"
if [[ ${TEST_DATABASE:-} ]]; then
    exits 0 ask "SELECT encode(key || name || value, 'escape') FROM coffer_cell"
    never_says osalind
else
    exits 1 grep --ignore-case rosalind data/coffer.db*
fi
end_server TERM

exits 0 cofferd restore backup.db "${STORE[@]}"
start
exits 0 coffer players R
says_only Rosalind
end_server TERM

# An erasure takes a damaged entry with it.
damage directory/bob%
start
play <<<$'expect listed players b bob\ngame erase bob\nexpect listed players b none'
has_metric "coffer_damaged_documents 0" || die "an entry that is gone still counts as damaged"
end_server TERM
exits 0 cofferd audit "${STORE[@]}"
