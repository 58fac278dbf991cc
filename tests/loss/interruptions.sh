#!/usr/bin/env bash
# A restore or a repair that is killed leaves the old world or the new, and can be run again.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/common.sh"

start
play <<<'game add alice gold 5'
exits 0 cofferd backup backup.db --data data
play <<<'game add alice gold 1'
end_server KILL
mv data original

# interrupt GOLD COMMAND...: kills it at one write after another. In the end alice has GOLD.
interrupt() {
    local write status=1
    for ((write = 1; status != 0; write += 1 + write / 24)); do
        rm -rf data
        cp -r original data
        ln -sfn "$write" disk
        status=0
        LD_PRELOAD=$FAILING_DISK_MODULE FAILING_DISK=$WORK/disk cofferd "${@:2}" --data data >said 2>&1 || status=$?
        ((status == 0 || status == 137)) || die "$2 failed: $(<said)"
        if [[ -e data/coffer.db ]]; then
            exits 0 cofferd audit --data data
            says "owners: 1"
        else
            exits 1 cofferd serve --data data --listen 127.0.0.1:0
            says "is missing"
        fi
        exits 0 cofferd "${@:2}" --data data
        start
        play <<<"expect saved alice 0 gold $1"
        end_server KILL
    done
    ((write > 10)) || die "$2 was hardly interrupted"
}

interrupt 5 restore backup.db
interrupt 6 repair
