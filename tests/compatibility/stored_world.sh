#!/usr/bin/env bash
# A world that a release saved opens whole. Usage: stored_world.sh FOLDER; with TEST_DATABASE, it is PostgreSQL's.
folder=$1
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

if [[ ${TEST_DATABASE:-} ]]; then
    store=(--database "$TEST_DATABASE")
    tar --extract --no-same-owner --file "$folder/postgres.tar.gz"
    exits 0 psql --set ON_ERROR_STOP=1 --file dump.sql "$TEST_DATABASE"
else
    store=(--data data)
    tar --extract --no-same-owner --file "$folder/sqlite.tar.gz"
fi
jq 'del(.items[] | select(.key == "relic"))' "$folder/catalog.json" >catalog.json

exits 0 cofferd audit "${store[@]}"
serve --dev --catalog catalog.json "${store[@]}"
cp "$folder/catalog_hash.txt" .
exits 0 env HOME="$WORK" love "$ROOT/tests/love" resend
exits 0 coffer run "$folder/found.coffer" --dev
end_server TERM

if [[ ${TEST_DATABASE:-} ]]; then
    serve --dev --catalog catalog.json "${store[@]}" --world south
    exits 0 coffer run <(printf 'expect saved %s\n' "@crate 0 gold 6" "dora count gold 11" "alice count plank 20") --dev
    end_server TERM
fi
exits 0 cofferd audit "${store[@]}"
