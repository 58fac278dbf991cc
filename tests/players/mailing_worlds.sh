#!/usr/bin/env bash
# A mailing reaches the players of every world, and none whom any world makes later.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/../loss/common.sh"

# for_each STATEMENT: with a number in place of %s.
for_each() { for number in $(seq 12); do echo "${1//%s/$number}"; done; }

start
start_node south "$TEST_DATABASE"
south=$(address_of south)
for_each "game add north%s gold 1" | play
for_each "game add south%s gold 1" | COFFER_SERVER=$south play
play <<<'expect listed players SOUTH1 south1 south10 south11 south12'

# The south holds her and her mailbox, and keeps her while the north mails.
mkfifo orders
coffer connect ann --server "$south" <orders >ann.log 2>&1 &
OTHERS+=($!)
exec 3>orders
echo letters >&3
logged "ann logged in" south

# Large letters go slowly, so most are still to come when the north stops.
exits 0 coffer mailall potion 2000
end_server KILL
for_each $'game add later%s gold 1' | COFFER_SERVER=$south play
start 3>&-
for_each $'game similar\ngame add SOUTH%s gold 1' | COFFER_SERVER=$south play
play <<<$'await mailings 0\nexpect supply potion 50000'
printf '%s\n' "await ann events mail:game" "claim 1" "expect ann count potion 500" >&3
exec 3>&-
wait "${OTHERS[-1]}" || die "ann had trouble: $(<ann.log)"
unset 'OTHERS[-1]'
! grep -q "ann left: \(wanted\|replaced\)" south.log || die "the mailing took her from her world"

# Both worlds mail at once, and pass each mailbox between them.
exits 0 coffer mailall torch 1
exits 0 coffer mailall torch 10 --server "$south"
play <<<'await mailings 0'
COFFER_SERVER=$south play <<<$'await mailings 0\nexpect supply torch 539'
end_server TERM
exits 0 cofferd audit "${STORE[@]}"
