#!/usr/bin/env bash
# Harm to SQLite's own files never reads as a world with less in it.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/common.sh"

start
play <<<$'game add alice gold 5\ngame add bob gold 6\ngame add carol gold 7'
end_server KILL

cp -r data whole
rm data/coffer.db-wal
for command in audit "backup short.db" repair; do
    # shellcheck disable=SC2086 # it has two words
    exits 1 cofferd $command --data data
    says "commits that it once had"
done
[[ ! -e short.db ]] || die "a backup lacks commits"
rm -r data
mv whole data
start
end_server TERM

# A flipped bit in the index of a database that is too large to be checked at the start.
ask "CREATE TABLE ballast AS SELECT zeroblob(34000000)"
page=$(ask "SELECT rootpage - 1 FROM sqlite_schema WHERE name = 'sqlite_autoindex_document_1'")
offset=$(dd if=data/coffer.db bs=4096 skip="$page" count=1 status=none | grep -boa player/bob | cut -d: -f1)
printf c | dd of=data/coffer.db bs=1 seek=$((page * 4096 + offset + 7)) conv=notrunc status=none
start
play <<<$'bob connect\nexpect bob 0 gold 6\ngame add bob gold 1\nexpect supply gold 19'
logged "the database's structure is damaged"
await has_metric "coffer_damaged_documents 1"
exits 0 cofferd backup backup.db --data data
says "structure is damaged"
exits 0 cofferd audit --data backup.db
end_server TERM
exits 1 cofferd audit --data data
exits 0 cofferd repair --data data
exits 0 cofferd audit --data data
start
play <<<$'expect saved bob 0 gold 7\nexpect supply gold 19'
end_server TERM

# An audit that has begun goes on seeing one state while a server starts, changes all, and stops.
start
for round in $(seq 30); do
    echo "game batch"
    seq -f "game add player.$round.%g wood 1" 100
    echo "game commit"
done >crowd.coffer
exits 0 coffer run crowd.coffer
end_server TERM
ln -s hang reading
LD_PRELOAD=$FAILING_DISK_MODULE FAILING_DISK=$WORK/reading HANGING_READ=60 \
    cofferd audit --data data >audit.log 2>&1 &
audit=$!
OTHERS+=("$audit")
logged "a read hangs" audit
start --ledger-size 1000
exits 0 coffer run crowd.coffer
end_server TERM
rm reading
wait "$audit" || die "the audit failed: $(<audit.log)"
logged "owners: 3003" audit
