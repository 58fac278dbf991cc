#!/usr/bin/env bash
# What the API refuses, and with which status. No refusal changes anything.
# shellcheck source=tests/api/common.sh
source "$(dirname "$0")/common.sh"

serve_api --catalog "$ROOT/tests/api/catalog.json"
gold='"player": "ann", "item": "gold"'
post 200 add "{$gold, \"count\": 5}"
get 200 players/ann
jq 'del(.clock_ms)' said >before

# Tickets.
jwt() { /usr/bin/python3 -c 'import jwt, json, sys; print(jwt.encode(json.loads(sys.argv[1]), sys.argv[2]))' "$@"; }
secret=coffer-development-secret-known-to-everyone
TICKET="" refuses 401 bad_ticket add "{$gold, \"count\": 1}" --dump-header headers
grep -qi '^www-authenticate: Bearer' headers || die "a 401 must name its scheme"
TICKET=junk refuses 401 bad_ticket add '{}'
TICKET=${TICKET%.*}. refuses 401 bad_ticket add '{}'
TICKET=$(jwt '{"sub": "x", "role": "game", "exp": 9999999999}' "another $secret") refuses 401 bad_proof add '{}'
TICKET=$(jwt '{"sub": "x", "role": "game", "exp": 1}' $secret) refuses 401 ticket_expired add '{}'
TICKET=$(jwt '{"sub": "x", "role": "game", "exp": 9999999999, "aud": "chat"}' $secret) refuses 401 bad_ticket add '{}'
for route in status catalog players/ann history stream/ledger; do
    TICKET="" get 401 $route
    TICKET=$(coffer ticket ann --dev --creative) get 403 $route
done

# Roles.
support=$(coffer ticket sam --role support --dev)
viewer=$(coffer ticket vera --role viewer --dev)
TICKET=$viewer get 200 players/ann
TICKET=$viewer refuses 403 not_allowed add "{$gold, \"count\": 1, \"why\": \"x\"}"
TICKET=$viewer get 403 'stream/events?consumer=mine'
TICKET=$support refuses 400 why_missing add "{$gold, \"count\": 1}"
for route in erase import reload remove destroy_chest mail_all; do
    TICKET=$support refuses 403 not_allowed $route '{"player": "ann", "why": "x"}'
done
TICKET=$support refuses 403 not_allowed batch "{\"why\": \"x\", \"steps\": [{\"request\": \"remove\", $gold, \"count\": 1}]}"

# A limit that the caller has lost must not come to mean "all".
for terms in '"verbs": []' '"verbs": null' '"verbs": ["steal"]' '"verbs": 4' '"container": ""' '"quota": null'; do
    refuses 400 malformed allow "{\"chest\": \"box\", \"player\": \"ann\", $terms}"
done

# Routes.
refuses 404 unknown_request click '{}'
get 405 'add?player=ann&item=gold&count=1'
get 405 reload
post 405 players/ann '{}'
refuses 400 malformed 'add?dry_run=true' "{$gold, \"count\": 1}"
get 400 'history?playr=ann'
get 400 'history?player=ann&player=bob'
get 400 'history?after=7'
for search in 'history?'{player,chest,mailbox,item,by,serial,since_ms,until_ms} 'flows?item' stream/{'ledger?player','events?consumer'}; do
    get 400 "$search=" --max-time 60
    says "${search#*\?} is empty"
done
get 200 'players?prefix=&after='
get 400 'stream/ledger' -H 'Last-Event-ID: x'
get 404 'stream/inventory?chest=none'

# Bodies. Each line has the status, the reason, the route and the body; a tab then parts off the detail.
while IFS=$'\t' read -r line detail; do
    read -r status reason route body <<<"$line"
    refuses "$status" "$reason" "$route" "$body"
    says "$detail"
done <<END
400 malformed add {$gold, "count": 1	not valid JSON
400 malformed add {$gold, "count": 1} {}	not valid JSON
400 malformed add {$gold, "count": 1,}	not valid JSON
400 malformed add [1]	must be a JSON object
400 malformed add {$gold}	count is missing
400 malformed add {$gold, "count": 1, "count": 2}	count is given twice
400 malformed add {$gold, "count": 1, "dryrun": true}	dryrun is not known
400 malformed add {$gold, "count": 1, "dry_run": "yes"}	true or false
400 malformed add {$gold, "count": 1.5}	whole number
400 malformed add {$gold, "count": 1, "chest": "box"}	not both
400 malformed add {$gold, "count": 1, "excess": "drop"}	leave, refuse, spill, mail
400 malformed add {"item": "gold", "count": 1}	player or chest is missing
400 malformed add {"player": 7, "item": "gold", "count": 1}	must be a string
400 malformed add {"player": "ann\\u0000x", "item": "gold", "count": 1}	player
400 out_of_range add {$gold, "count": 0}	from 1 to 2147483647
400 out_of_range add {$gold, "count": -5}	from 1
400 out_of_range add {$gold, "count": 4294967297}	from 1
400 out_of_range add {$gold, "count": 18446744073709551617}	from 1
400 bad_name add {"player": "", "item": "gold", "count": 1}	player
400 bad_name add {"player": "a\\nb", "item": "gold", "count": 1}	player
400 bad_data add {$gold, "count": 1, "data": {"a": 01}}	bad_data
400 malformed set_slot {"player": "ann", "slot": 0}	count is missing
400 malformed set_data {"player": "ann", "slot": 0}	data is missing
400 malformed create_chest {"chest": "box"}	slots is missing
400 out_of_range transfer {"from": {"player": "ann"}, "to": {"player": "bob"}, "count": 0}	from 1
400 malformed clear {"player": "ann", "keep": {"name": ["gold"]}}	name is not known
400 malformed clear {"player": "ann", "slot": null}	slot is empty
400 malformed clear {"player": "ann", "serial": null}	serial is empty
400 malformed clear {"player": "ann", "container": null}	container is empty
400 malformed clear {"player": "ann", "container": ""}	container is empty
400 malformed clear {"player": "ann", "keep": null}	keep is empty
400 malformed clear {"player": "ann", "keep": {"names": null}}	names is empty
400 malformed clear {"player": "ann", "keep": {"bound": null}}	bound is empty
400 malformed clear {"player": "ann", "if_revision": null}	if_revision is empty
400 malformed clear {"player": "ann", "dry_run": null}	dry_run is empty
400 malformed transfer {"from": {"player": "ann", "slot": 0}, "to": {"player": "bob"}, "count": null}	count is empty
400 malformed allow_flag {"player": "ann", "flag": "vip", "seconds": null}	seconds is empty
400 malformed set_data {"player": "ann", "slot": 0, "data_text": ""}	data_text is empty
400 malformed history {"player": null}	player is empty
400 malformed history {"by": ""}	by is empty
400 out_of_range batch {"steps": []}	steps
400 malformed batch {"steps": [{"request": "add", $gold, "count": 1}, {"request": "add", $gold}]}	"step":2
403 not_allowed batch {"steps": [{"request": "erase", "player": "ann"}]}	cannot be a step
404 no_such_player erase {"player": "nobody"}	no such player
404 no_such_chest add {"chest": "box", "item": "gold", "count": 1}	no such chest
409 unknown_item add {"player": "ann", "item": "glod", "count": 1}	no such item
409 unknown_recipe craft_in {"player": "ann", "recipe": "x"}	no such recipe
409 bad_import import {"player": "ann", "inventory": {"slots": 3}}	slots
END
refuses 400 bad_name add "{$gold, \"count\": 1}" -H 'Idempotency-Key;'
refuses 400 bad_name add "{$gold, \"count\": 1}" -H 'Idempotency-Key: ""'
refuses 400 bad_name add "{$gold, \"count\": 1}" -H "Idempotency-Key: $(printf %065d 0)"
printf '{%s, "count": 1, "note": "%0300000d"}' "$gold" 0 >long.json
refuses 413 limit_reached add @long.json
get 200 players/ann
jq 'del(.clock_ms)' said | cmp - before

# A body as editors save it, and names that a URL must escape.
printf '\xef\xbb\xbf{\r\n\t"player": "ann",\r\n\r\n\t"item": "gold", "count": 1.0, "tags": null\r\n}\r\n' >saved.json
post 200 add @saved.json
for name in 'a+b' 'a b' 'a//b' 'x/../ann' 'a=&b;' '50%' '名前' '<b>"'; do
    post 200 add "$(jq -n --arg name "$name" '{player: $name, item: "gold", count: 1}')"
    escaped=$(jq -rn --arg name "$name" '$name | @uri')
    get 200 "players/$escaped"
    [[ $(jq -r .player said) == "$name" ]] || die "asked for $name: $(<said)"
    get 200 "history?player=$escaped"
    has '.records | length == 1'
done

# Support cannot fill a mailbox so far that a purchase finds no room.
jq -n '{why: "x", steps: [range(96) | {request: "mail_new", player: "ann", item: "gold", count: 1}]}' >letters.json
TICKET=$support post 200 batch @letters.json
TICKET=$support post 200 batch @letters.json
TICKET=$support refuses 409 limit_reached mail_new "{$gold, \"count\": 1, \"why\": \"x\"}"
post 200 add "{$gold, \"count\": 9000, \"excess\": \"mail\"}"

! grep -qF "${TICKET##*.}" server.log || die "a ticket is in the log"
end_server TERM
