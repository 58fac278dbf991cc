#!/usr/bin/env bash
# When the ledger is harmed too, a repair is exact or refuses, and brings back nothing that had ended.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/common.sh"

# After the backup, ann gives bob her gold.
set_up() {
    forget_everything
    rm -f backup.db
    play_once <<<'game add ann gold 1000'
    exits 0 cofferd backup backup.db "${STORE[@]}"
    play_once <<<$'game transfer ann bob\ngame add ann stone 7'
}

set_up
damage player/ann
damage 'ledger/%'
repair --from backup.db
play_once <<<$'expect saved ann count gold 0\nexpect saved ann count stone 7\nexpect supply gold by add:+1000'

set_up
damage 'player/%'
damage 'ledger/%'
exits 1 cofferd repair "${STORE[@]}" --from backup.db
says "nothing tells what player/"
repair --from backup.db --accept-loss
says "player/ann: guessed"
says "stone: 7 fewer exist than should"
play_once <<<'expect supply gold by add:+1000'

# The backup's page is taken if it is the lost one, and not if an undo has marked that since.
set_up
rm backup.db
exits 0 cofferd backup backup.db "${STORE[@]}"
page=$(date -ud '+5 minutes' +%s)
damage 'ledger/%'
repair --from backup.db
says "taken from the backup"
set_clock server 420
play_once <<<$'game add ann gold 1000\ngame undo numbers 3 apply 1\ngame add ann stone 7'
rm server.clock
if [[ ${TEST_DATABASE:-} ]]; then
    keys="SELECT DISTINCT convert_from(key, 'UTF8') AS name FROM coffer_cell"
else
    keys="SELECT CAST(key AS TEXT) AS name FROM document"
fi
for key in $(ask "SELECT name FROM ($keys) k WHERE name LIKE 'ledger/%' AND name < 'ledger/$(printf %015d $((page / 60)))'"); do
    damage "$key"
done
repair --from backup.db
says "its records are lost"
play_once <<<$'game undo numbers 3 apply 1 -> refused\nexpect saved ann count stone 7'

# Documents that have gone without a trace.
set_up
play_once <<<$'game listen world\ngame note one\ngame add ann wood 1'
remove 'ledger/%'
remove event/1
repair
says "event/1: its consumers are told that it is lost"
says "the ledger: balances set to agree with the slots: 2"

# A right that had ended, by its time or with its player, stays ended.
play_once <<'END'
game chest @timed 1
game chest @kept 1
game allow @timed ann for 1
game allow @kept ann
game allow @kept bob
game erase bob
await listed rights @timed none
END
damage world
damage 'name/%'
repair
play_once <<'END'
expect listed rights @timed none
ann connect
ann open @kept
bob connect
bob open @kept -> refused
game allow @kept bob
bob open @kept
END

if [[ ${TEST_DATABASE:-} ]]; then
    # One slot has gone.
    ask "DELETE FROM coffer_cell WHERE key = 'player/ann' AND name = 's/main:0'"
    repair
    says "player/ann: given the 7 units that it lacked"
    play_once <<<$'ann connect\nann open @kept\nexpect ann count stone 7'

    # A page fails its checksum: first in a small world, and then one that has only a chest's slots.
    damage_last_page() {
        local file
        file=$(ask "SHOW data_directory")/$(ask "SELECT pg_relation_filepath('coffer_cell')")
        $TEST_DATABASE_CONTROL stop
        printf damage | dd of="$file" bs=1 seek=$(($(stat -c %s "$file") - 100)) conv=notrunc status=none
        $TEST_DATABASE_CONTROL start
    }
    set_up
    ask "VACUUM FULL coffer_cell"
    damage_last_page
    exits 1 cofferd audit "${STORE[@]}"
    says "A damaged page"
    exits 0 cofferd restore backup.db "${STORE[@]}"
    play_once <<<$'expect saved ann count gold 1000\ngame chest @big 500\ngame add @big wood 49500'

    ask "CREATE INDEX last ON coffer_cell ((key = 'chest/big'), name); CLUSTER coffer_cell USING last; DROP INDEX last"
    damage_last_page
    exits 0 psql "$TEST_DATABASE" -c 'SET zero_damaged_pages = on' -c 'VACUUM FULL coffer_cell'
    repair
    says "units that it lacked"
    play_once <<<'expect saved @big count wood 49500'
    exit
fi

# The table's root, so that no document can be read.
play_once < <(seq -f 'game add player.%g gold 1' 100)
cp -r data whole
root=$(ask "SELECT rootpage - 1 FROM sqlite_schema WHERE name = 'document'")
dd if=/dev/zero of=data/coffer.db bs=4096 seek="$root" count=1 conv=notrunc status=none
exits 1 cofferd repair --data data --catalog "$ROOT/server/sample/catalog.json"
says "Restore a backup"

# A row's own copy of its key, together with an index.
rm -r data
mv whole data
play_once <<<$'game key order-4\ngame add ann wood 100'
ask VACUUM
indexes=$(ask "SELECT group_concat(pageno - 1, '|') FROM dbstat WHERE name != 'document'")
mapfile -t offsets < <(grep -boa key/order-4 data/coffer.db | cut -d: -f1)
for offset in "${offsets[@]}"; do
    [[ $((offset / 4096)) =~ ^($indexes)$ ]] || printf 5 | dd of=data/coffer.db bs=1 seek=$((offset + 10)) conv=notrunc status=none
done
twin=$(ask "SELECT rootpage - 1 FROM sqlite_schema WHERE name = 'document_twin'")
dd if=/dev/zero of=data/coffer.db bs=4096 seek="$twin" count=1 conv=notrunc status=none
repair
says "no document was damaged"
play_once <<<$'game key order-4\ngame add ann wood 100 -> repeated'
