#!/usr/bin/env bash
# Plays a folder's numbered scenarios, and saves the world that they leave. It is run once for each stored format.
# Usage: freeze.sh FOLDER, for SQLite; for PostgreSQL, the same through tests/postgres/with_database. It needs faketime.
folder=$(realpath "$1")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# The clock is set far ahead, so that no session, key, pile or record in it expires before 2090.
LD_PRELOAD=$(faketime -f +0 printenv LD_PRELOAD)
export DONT_FAKE_MONOTONIC=1 FAKETIME=+$(($(date -d 2090-01-01 +%s) - EPOCHSECONDS))
options=(--dev --catalog catalog.json ${TEST_DATABASE:+--database "$TEST_DATABASE"})
archiving=(--create --gzip --owner 0 --group 0 --mtime @0)
play() { exits 0 coffer run "$folder/$1.coffer" --dev; }
has_no_records() { [[ -z $(coffer history --dev --json) ]]; }

cp "$folder/catalog.json" .
export LD_PRELOAD
serve "${options[@]}" --ledger-size 1
play 1_folded
await has_no_records
end_server TERM

jq 'del(.items[] | select(.key == "relic"))' "$folder/catalog.json" >catalog.json
serve "${options[@]}"
play 2_stopped
end_server TERM

serve "${options[@]}"
play 3_killed
# A tied right stays only if its session does.
exec 3> >(exec coffer connect game --dev >/dev/null)
game=$!
echo "allow flag guest bob tied" >&3
exits 0 coffer run <(echo "await listed rights bob flag:guest") --dev
kill -KILL $game
exits 0 env HOME="$WORK" love "$ROOT/tests/love" resend
cp catalog_hash.txt "$folder"
if [[ -z ${TEST_DATABASE:-} ]]; then
    end_server KILL
    tar --file "$folder/sqlite.tar.gz" "${archiving[@]}" session data/{coffer.db,coffer.db-wal,last-commit}
    exit
fi
end_server TERM
serve "${options[@]}" --world south
play elsewhere
end_server TERM
unset LD_PRELOAD
pg_dump --no-owner "$TEST_DATABASE" | grep -v '^\\\(un\)\?restrict' >dump.sql
tar --file "$folder/postgres.tar.gz" "${archiving[@]}" session dump.sql
