#!/usr/bin/env bash
# What an operator does to a running server.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

holds() { jq -e "$1" "$WORK/said" >/dev/null || die "expected $1 of: $(<"$WORK/said")"; }
get() { exits 0 curl --silent --show-error --noproxy '*' --write-out 'status %{http_code}\n' "$@"; }
logged() { await grep -qF -- "$1" server.log; }

echo '{"items": [{"key": "wood", "max_stack": 99}, {"key": "hat", "equip": "head"}]}' >catalog.json
serve --catalog catalog.json --http 0 --log-format json
http=$(grep -oP 'http://127\.0\.0\.1:\d+' server.log)
export COFFER_SECRET_FILE=data/secret

# A player who stays connected throughout, and obeys what is written to descriptor 3.
mkfifo orders
coffer connect 'a"b\c' --ticket "$(coffer ticket 'a"b\c')" <orders >player.log 2>&1 &
player=$!
exec 3>orders
await grep -q connected player.log

exits 0 coffer online --json
holds '.players == ["a\"b\\c"]'
exits 0 coffer add bob wood 120 --json
holds '.ok and .leftover == 0'
exits 0 coffer set bob equipment:head hat 1
exits 0 coffer set bob 0 empty
exits 1 coffer set bob equipment:head wood 1 --json
says '{"ok":false,"reason":"not_accepted"}'
exits 0 coffer remove bob wood 1
exits 0 coffer show bob --json
holds '[.containers[].stacks[]] == [{slot: 1, item: "wood", count: 20}, {slot: 1, name: "head", item: "hat", count: 1, serial: 1}]'
exits 0 coffer connect game <<<$'chest @box 3\nset @box 2 wood 7\nshow @box\nonline'
says "2 wood 7"
says 'a"b\c'
coffer export bob >bob.json
exits 0 coffer import carol bob.json
exits 0 coffer export carol
cmp said bob.json || die "an import did not give what was exported"
echo '{"slots": [{"id": "wood", "count": 1}, {"id": "gem", "count": 1}]}' >bad.json
exits 1 coffer import carol bad.json
says 'slots[1]: the catalog has no item "gem"'
exits 1 coffer layout carol mule --json
says unknown_layout
exits 0 coffer erase bob
exits 1 coffer show bob
says_only no_such_player

get "$http/healthz" "$http/readyz"
[[ $(grep -c "status 200" said) == 2 ]] || die "not healthy and ready: $(<said)"
get "$http/nothing"
says "status 404"
get -X POST "$http/metrics"
says "status 405"
get "$http/metrics"
says 'coffer_connections{role="player"} 1'
says 'coffer_requests_total{type="set_slot",reason="not_accepted"} 1'
says 'coffer_commit_duration_seconds_bucket{le="+Inf"}'
never_says 'a"b'

# A reload is whole or not at all, and reaches connected clients.
echo '{"items": [{"key": "gem"}, {"key": "wood", "max_stack": 0}]}' >catalog.json
exits 1 coffer reload
says '"max_stack" must be'
logged "the old one stays"
exits 1 coffer add bob gem 1
echo '{"items": [{"key": "gem"}, {"key": "wood", "max_stack": 5}]}' >catalog.json
kill -HUP "$SERVER"
logged "reloaded the catalog"
await grep -q "new catalog" player.log
exits 0 coffer add 'a"b\c' gem 1
await grep -qF "+1 gem" player.log
echo '{"items": [{"key": "wood"}]}' >catalog.json
exits 0 coffer reload
echo "show" >&3
await grep -qF "gem 1?" player.log

# Both secrets work during the overlap, and only the new one after it.
cp data/secret old
exits 0 cofferd rotate-secret --data data
exits 1 coffer online
kill -HUP "$SERVER"
await coffer online
exits 0 coffer online --secret-file old
exits 1 cofferd rotate-secret --data data
rm data/secret.previous
kill -HUP "$SERVER"
await bash -c '! coffer online --secret-file old'
says bad_proof

exits 0 coffer kick 'a"b\c'
! wait $player || die "a kicked player's prompt should fail"
grep -q kicked player.log || die "the player was not told why"

exits 0 cofferd backup backup.db --data data
exits 1 cofferd backup backup.db --data data
says_only "never overwrites"
end_server TERM
exits 0 jq -es 'all(.time and .level and .message) and any(.message | startswith("a\"b\\c logged in"))' server.log
head -c 8192 backup.db >short.db
exits 1 cofferd restore short.db --data data
says_only "is damaged"
