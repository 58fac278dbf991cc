#!/usr/bin/env bash
# An erasure takes the player out of whys too, and upkeep copes with records that move nothing.
# shellcheck source=tests/loss/erasure_common.sh
source "$(dirname "$0")/../loss/erasure_common.sh"

# As long as a why can be, so that there is no room for a longer name in it.
longest="bo $(printf 'x%.0s' {1..1021})"

start
play <<END
game add ben gold 1
sam connect support
sam why "gave herwords"
sam key gift
sam add rosalind gold 5
sam why "kicked for herwords"
sam kick rosalind
sam why "scammed by rosalind, says rosalind's friend"
sam add ben gold 5
sam why "被rosalind骗了"
sam kick ben
sam why "a bow for bobo"
sam kick ben
sam why "$longest"
sam kick ben
sam why "as erased as can be"
sam kick ben
game add bo gold 1
game add erased gold 1
game clear rosalind
END

# A session of support's stays open, and keeps the answer that says who was born.
mkfifo orders
coffer connect sue --role support <orders >sue.log 2>&1 &
OTHERS+=($!)
exec 3>orders
printf '%s\n' "why welcome" "add theodora gold 1" >&3
logged "theodora is a new player" sue

expect_kept rosalind herwords
play <<'END'
game why "herwords asked for it"
game erase rosalind
game erase theodora
game erase bo
game erase erased
END
await_clean_up
expect_gone rosalind theodora herwords
exec 3>&-
wait "${OTHERS[0]}"
OTHERS=()
coffer history --json | jq --raw-output 'select(.why != "") | "\(.cause) \(.about // {} | keys[0]) \(.why)"' >found
exits 0 diff found - <<'END'
add null (erased)
kick erased (erased)
add null scammed by (erased), says (erased)'s friend
kick player 被(erased)骗了
kick player a bow for bobo
kick player (erased)
kick player as (erased) as can be
add null (erased)
erase erased (erased)
END

# The next player of the name keeps what is theirs.
play <<'END'
game why "welcome, rosalind"
game add rosalind gold 1
expect saved rosalind why "add:game:welcome, rosalind"
END
end_server TERM

# A repair makes the index anew.
damage 'index/%'
repair
start
[[ $(coffer history of ben --json | jq -r .cause | xargs) == "add add kick kick kick kick" ]] || die "the index lacks the kicks"
end_server TERM

start --ledger-age 1
has_no_records() { [[ -z $(coffer history --json) ]]; }
await has_no_records
end_server TERM
exits 0 cofferd audit "${STORE[@]}"
left=$(ask "SELECT count(*) FROM document WHERE CAST(key AS TEXT) GLOB 'index/*'")
((left == 0)) || die "$left documents of the index are left over"
