#!/usr/bin/env bash
# A game is killed as it plays and copies its save. Nothing that was answered is lost, and each copy
# is whole or is refused.
# shellcheck source=tests/support/shell.sh
. "$(dirname "$0")/../support/shell.sh"

has_lines() {
    (($(wc -l <miner.log) >= $1))
}

for round in 1 2 3 4 5 6; do
    : >miner.log
    embedded_miner data "copy$round-" >miner.log &
    SERVER=$!
    await has_lines $((round + 6))
    end_server KILL
    answered=$(grep -oP '^has \K\d+' miner.log | tail -n 1)
    exits 0 cofferd audit --data data
    exits 0 embedded_miner data
    grep -qxE "starts with ($answered|$((answered + 1)))" said || die "$answered were answered: $(<said)"

    for copy in "copy$round-"*; do
        gold=${copy#*-}
        if [[ -f $copy/coffer.db ]] || grep -qx "copied $gold" miner.log; then
            exits 0 embedded_miner "$copy"
            says_only "starts with $gold"
        elif [[ -d $copy/restoring ]]; then
            exits 1 embedded_miner "$copy"
        fi
    done
done
exits 0 cofferd audit --data copy1-5
