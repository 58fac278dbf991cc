#!/usr/bin/env bash
# A wrong wall clock, and downtime, end nothing and drop nobody.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/common.sh"

# Once a pile of one second has gone, the server has done all its rounds at least once.
let_time_pass() {
    local canary=$((++PILES))
    tell "pile stone 1 for 1 -> value $canary" "await listed chests pile.$canary none"
}

expect_all_there() {
    play <<'END'
expect saved @pile.1 0 wood 3
game key order-1
game add alice gold 5 -> repeated
expect saved alice history add:gold:+5
expect listed rights @box alice
END
}

start
connect_game
PILES=1
tell "pile wood 3 for 3600" "key order-1" "add alice gold 5" "chest @box 1" "allow @box alice for 3600"
[[ -z ${TEST_DATABASE:-} ]] || { start_node idle "$TEST_DATABASE" 3>&- && address_of idle >/dev/null; }

set_clock server $((40 * DAY))
set_clock idle $((40 * DAY))
let_time_pass
let_time_pass
logged "the wall clock jumped ahead by 3456000 s"
set_clock server 0
logged "the wall clock jumped back by 3456000 s"
expect_all_there

for clock in server game; do
    for seconds in -20 120 0; do
        set_clock $clock $seconds
        tell "add bob wood 1"
    done
done
exits 0 cat server.log game.log
never_says "came back"
never_says "offline"
disconnect_game

# The machine is off for 40 days.
[[ -z ${TEST_DATABASE:-} ]] || end_last_node TERM
end_server TERM
set_clock server $((40 * DAY))
set_clock game $((40 * DAY))
start
connect_game
TOLD=100
let_time_pass
disconnect_game
set_clock server 0
expect_all_there

# Records with a false date leave in their turn.
end_server TERM
start --ledger-age 1
play <<<'await saved alice history none
await saved @pile.2 history none'
end_server TERM
exits 0 cofferd audit "${STORE[@]}"
