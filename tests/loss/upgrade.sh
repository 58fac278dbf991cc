#!/usr/bin/env bash
# A world of format 1 is upgraded whole or not at all, whenever a kill comes.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/common.sh"
release=$ROOT/tests/compatibility/v1
export COFFER_CATALOG=$release/catalog.json

expect_the_world() {
    play <<'END'
expect saved carol 0 potion 3
expect listed players CA carol
expect saved @pile.1 0 wood 3
expect saved @box history add:plank:+12 transfer:plank:-5 undo:plank:+5
game add Carol gold 1 -> refused similar_name
game key order-1
game add carol gold 1 -> refused key_reused
END
}

if [[ ${TEST_DATABASE:-} ]]; then
    tar --extract --no-same-owner --file "$release/postgres.tar.gz"
    exits 0 psql --set ON_ERROR_STOP=1 --file dump.sql "$TEST_DATABASE"
    exits 0 cofferd backup backup.db "${STORE[@]}"
    # The upgrade has changed the tables when it comes to wait for these rows.
    mkfifo statements
    psql --no-psqlrc "$TEST_DATABASE" <statements >locker.log &
    OTHERS+=($!)
    exec 4>statements
    echo "BEGIN; SELECT 'locked' FROM coffer_cell WHERE key = 'world' FOR UPDATE;" >&4
    logged locked locker
    start_node main "$TEST_DATABASE" 4>&-
    is_waiting() { [[ $(ask "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'") == 1 ]]; }
    await is_waiting
    end_last_node KILL
    exec 4>&-
    [[ $(ask "SELECT version FROM coffer_format") == 1 ]] || die "half an upgrade was saved"
else
    for ((write = 1; ; write += 1 + write / 16)); do
        rm -rf data
        tar --extract --no-same-owner --file "$release/sqlite.tar.gz"
        ln -sfn "$write" disk
        : >dying.log
        LD_PRELOAD=$FAILING_DISK_MODULE FAILING_DISK=$WORK/disk cofferd serve --data data --listen 127.0.0.1:0 2>dying.log &
        SERVER=$!
        has_settled() { grep -q "listening on" dying.log || ! kill -0 "$SERVER"; }
        await has_settled 2>/dev/null
        kill -KILL "$SERVER" 2>/dev/null || true
        wait "$SERVER" 2>/dev/null || true
        start
        expect_the_world
        end_server TERM
        exits 0 cofferd audit --data data
        ! grep -q "listening on" dying.log || break
    done
    ((write > 10)) || die "the upgrade was hardly interrupted"
    rm -rf data
    tar --extract --no-same-owner --file "$release/sqlite.tar.gz"
    exits 0 cofferd backup backup.db --data data
    set_clock server $((400 * DAY)) # the time since the world was last served ends nothing
fi

start
logged "upgrading the saved data from format 1 to 2"
set_clock server 0
expect_the_world
end_server TERM

# A backup of format 1 is restored, and its old records leave in their turn.
exits 0 cofferd restore backup.db "${STORE[@]}"
says "upgrading"
start
expect_the_world
end_server TERM
start --ledger-age 1
play <<<'await saved @box history none'
end_server TERM
exits 0 cofferd audit "${STORE[@]}"
