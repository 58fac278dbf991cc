#!/usr/bin/env bash
# A roll that a kill has lost gives the same again, also after a restore and under another secret.
# shellcheck source=tests/api/common.sh
source "$(dirname "$0")/common.sh"

cat >catalog.json <<'END'
{"items": [{"key": "dust", "max_stack": 2000000000}],
 "loot_tables": [{"key": "heap", "entries": [{"item": "dust", "count": [1, 100000000]}]}]}
END

# roll KEY: prints what that roll gave.
roll() {
    post 200 roll '{"table": "heap", "player": "ann"}' -H "Idempotency-Key: $1"
    jq .rolled.dust said
}

# gives KEY COUNT REPEATED
gives() {
    [[ $(roll "$1") == "$2" ]] || die "expected $2 under the key $1: $(<said)"
    has "(.repeated // false) == $3"
}

# The copy is the disk of a server that was killed just before its very first roll was saved.
serve_api --catalog catalog.json
end_server KILL
cp -r data unsaved
serve_api --catalog catalog.json
exits 0 cofferd backup backup.db --data data
first=$(roll first)
end_server KILL
serve_api --catalog catalog.json
gives first "$first" true
end_server KILL

rm -r data
mv unsaved data
serve_api --catalog catalog.json
[[ $(roll other) != "$first" ]] || die "two keys gave the same"
gives first "$first" false
end_server TERM

exits 0 cofferd restore backup.db --data data
(umask 077 && echo "another secret, which is long enough not to be warned of" >new.secret)
serve --web "$WEB" --secret-file new.secret --catalog catalog.json
TICKET=$(coffer ticket shop --role game --secret-file new.secret)
gives first "$first" false
end_server TERM
exits 0 cofferd audit --data data

rm -r data
serve_api --catalog catalog.json
[[ $(roll first) != "$first" ]] || die "two worlds have the same seed"
end_server TERM
