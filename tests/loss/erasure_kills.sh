#!/usr/bin/env bash
# On SQLite, the clean-up after an erasure survives a kill at any write, waits for a repair, and
# also covers what the first release wrote.
# shellcheck source=tests/loss/erasure_common.sh
source "$(dirname "$0")/erasure_common.sh"

start
play_her_life
end_server TERM
mv data lived

has_settled() { grep -q "cleaned up after" dying.log || ! kill -0 "$SERVER"; }
resumed=0
for ((write = 1; ; write += 2 + write / 4)); do
    rm -rf data disk orders dying.log
    cp -r lived data
    LD_PRELOAD=$FAILING_DISK_MODULE FAILING_DISK=$WORK/disk cofferd serve --data data --listen 127.0.0.1:0 2>dying.log &
    SERVER=$!
    COFFER_SERVER=$(address_of dying)
    connect_game # which stays, since a server without clients looks for work only once a second
    tell "erase rosalind"
    ln -s "$write" disk
    await has_settled 2>/dev/null
    kill -KILL "$SERVER" 2>/dev/null || true
    wait "$SERVER" 2>/dev/null || true
    end_last_node KILL
    exits 0 cofferd audit --data data
    start
    play <<<'await saved rosalind history none'
    await_clean_up
    ! grep -q "cleaned up after" server.log || resumed=$((resumed + 1))
    expect_gone rosalind herwords
    end_server KILL
    exits 0 cofferd audit --data data
    ! grep -q "cleaned up after" dying.log || break
done
((resumed > 5)) || die "the clean-up was hardly interrupted"

# What is damaged may have the name, so the erasure stays pending until the repair.
rm -rf data
cp -r lived data
ask "UPDATE document SET checksum = 0 WHERE key = CAST('chest/vault' AS BLOB)"
start
exits 0 coffer erase rosalind
logged "cannot end before \`cofferd repair\`"
has_metric "coffer_pending_erasures 1" || die "the erasure counts as done"
expect_gone herwords
expect_kept rosalind
end_server TERM
repair
start
logged "cleaned up after 1 erasure"
expect_gone rosalind
end_server TERM

release=$ROOT/tests/compatibility/v1
rm -rf data
tar --extract --no-same-owner --file "$release/sqlite.tar.gz"
start --catalog "$release/catalog.json"
expect_kept alice
exits 0 coffer erase alice
logged "cleaned up after 1 erasure"
expect_gone alice
end_server TERM
exits 0 cofferd audit --data data
