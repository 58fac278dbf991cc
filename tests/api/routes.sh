#!/usr/bin/env bash
# Every route does what it says, and both the requests and the answers are as the OpenAPI document has them.
# shellcheck source=tests/api/common.sh
source "$(dirname "$0")/common.sh"

# asks STATUS ROUTE BODY [TEXT]...: a GET if BODY is empty. The answer must have each TEXT.
asks() {
    local text method=get
    if [[ $3 ]]; then
        method=post
        post "$1" "$2" "$3"
    else
        get "$1" "$2"
    fi
    for text in "${@:4}"; do
        [[ $(<said) == *"$text"* ]] || die "expected $text from $2: $(<said)"
    done
    printf '{"route": "%s", "method": "%s", "status": %s, "body": %s, "answer": %s}\n' \
        "$2" $method "$1" "${3:-null}" "$(<said)" >>exchanges
}
does() { asks 200 "$@"; }
shows() { asks 200 "$1" "" "${@:2}"; }

cp "$ROOT/tests/api/catalog.json" .
serve_api --catalog catalog.json

# Making and destroying.
does add '{"player": "ann", "item": "gold", "count": 50}' '"born":"ann"' '"leftover":0,"container":"main","slot":0'
does add '{"player": "ann", "item": "coin", "count": 5}'
does add '{"player": "ann", "item": "sword", "count": 1, "data": {"id": 12345678901234567890}}' '"value":1,'
does remove '{"player": "ann", "item": "gold", "count": 3}'
does remove_any '{"player": "ann", "kind": "money", "count": 1}'
asks 409 remove_any '{"player": "ann", "kind": "gold", "count": 1}' '"reason":"unknown_kind"'
does spend '{"player": "ann", "slot": 0, "count": 1}'
does set_slot '{"player": "ann", "container": "stash", "slot": 1, "item": "wood", "count": 3, "tags": {"data": 2}}'
does set_slot '{"player": "ann", "slot": 5, "count": 0}'
shows players/ann '"revision":' '"slot_names":["hand"]' '"hotbar":2' '"purpose":"bank","locked":true' \
    '{"slot":0,"item":"gold","count":50}' '"tags":{"data":2}' '"data_text":"{\"id\": 12345678901234567890}"'
coffer export ann --dev >ann.json
has ". as \$seen | $(<ann.json) | .slots == \$seen.slots and .layout == \$seen.layout"

# An add is all or nothing, unless it says otherwise.
asks 409 add '{"player": "bob", "item": "wood", "count": 61}' '"reason":"no_room"'
asks 404 players/bob "" '"reason":"no_such_player"'
does add '{"player": "bob", "item": "wood", "count": 61, "excess": "leave"}' '"leftover":1'
does add '{"player": "bob", "item": "wood", "count": 2, "excess": "mail"}' '"value":1,"leftover":2'
does add '{"player": "bob", "item": "wood", "count": 3, "excess": "spill"}' '"value":1,"leftover":3'
shows 'letters?player=bob' '"sender":"","text":"","seconds":0,"stacks":[{"slot":0,"item":"wood","count":2}]'
shows 'chests?prefix=pile.' '"name":"pile.1","seconds":'

# One stack.
does retag '{"player": "ann", "serial": 1, "tag": "wear", "how": "lower", "amount": 10}' '"value":90'
does set_data '{"player": "ann", "serial": "1", "data_text": "[9007199254740993]"}'
does bind '{"player": "ann", "serial": 1}'
shows 'inspect?player=ann' '"serial":1,"tags":{"wear":90},"data":[9007199254740993],' '"bound_to":"ann"'
does unbind '{"player": "ann", "serial": 1}'
does set_data '{"player": "ann", "serial": 1, "data": null}'
shows 'trace?serial=1' '"cause":"unbind"' '"was":{"serial":1,"tags":{"wear":90},"data":[9007199254740993],'
cp said traced
shows 'history?serial=1&player=ann'
cmp said traced

# Chests and rights.
does create_chest '{"chest": "box", "slots": 4}' '"value":1'
does create_chest '{"chest": "oven", "layout": "oven"}'
does set_public '{"chest": "oven", "is_public": true}'
does assign_chest '{"chest": "box", "name": "ann"}'
does allow '{"chest": "box", "player": "ann", "seconds": 600}'
shows 'rights?chest=box' '"name":"ann","seconds":'
does revoke '{"chest": "box", "player": "ann"}'
shows 'rights?chest=box' '{"entries":[],"next":null}'
does allow '{"chest": "box", "player": "ann", "verbs": ["withdraw"], "container": "main", "quota": 5, "period": 60}'
shows 'rights?chest=box' '"verbs":["view","withdraw"],"container":"main","quota":5,"period":60'
does revoke '{"chest": "box", "player": "ann", "container": "main"}'
does allow_group '{"chest": "box", "group": "guild", "verbs": ["deposit", "arrange"]}'
shows 'group_rights?chest=box' '"name":"guild"' '"verbs":["view","deposit","arrange"]'
does revoke_group '{"chest": "box", "group": "guild"}'
does join_group '{"player": "ann", "group": "guild"}'
shows 'rights?player=ann' '"name":"group:guild"'
does leave_group '{"player": "ann", "group": "guild"}'
does allow_bank '{"player": "ann", "container": "stash"}'
does allow_flag '{"player": "ann", "flag": "vip"}'
shows 'rights?player=ann' '"name":"bank:stash","seconds":0' '"name":"flag:vip"'
does revoke_bank '{"player": "ann", "container": "stash"}'
does revoke_flag '{"player": "ann", "flag": "vip"}'
shows 'rights?player=ann' '"entries":[]'
does show '{"owner": {"chest": "box"}, "player": "ann"}'
does hide '{"owner": {"chest": "box"}, "player": "ann"}'

# Moving.
does transfer '{"from": {"player": "bob", "slot": 0}, "to": {"chest": "oven", "container": "input"}, "count": 2}' '"value":2'
does craft_in '{"chest": "oven", "recipe": "planks"}' '"value":1'
shows chests/oven '"layout":"oven"' '"purpose":"output"' '{"slot":0,"item":"plank","count":4}'
does transfer '{"from": {"player": "ann"}, "to": {"chest": "box"}, "keep": {"names": ["sword"], "bound": true}}' '"value":50'
shows chests/box '"own_name":"ann"' '"layout":null'
does destroy_chest_into '{"chest": "box", "heir": {"player": "ann"}}'
asks 409 destroy_chest '{"chest": "oven"}' '"reason":"not_empty"'
does destroy_chest '{"chest": "oven", "discard": true}'
does spill '{"player": "bob", "slot": 1, "seconds": 60}' '"value":2'
does collect '{"pile": "pile.2", "player": "ann"}' '"value":0'
does make_pile '{"item": "gold", "count": 7, "is_public": true}' '"value":3'
does clear '{"player": "bob", "container": "main"}' '"value":48'

# Mail, shops and layouts.
does mail_new '{"player": "bob", "text": "a \"gift\"\u00e9", "item": "gold", "count": 1}' '"value":2'
does mail_from '{"player": "bob", "from": {"chest": "pile.3"}}' '"value":3'
shows 'letters?player=bob' '"text":"a \"gift\"é"' '"item":"gold","count":7'
does restock '{"shop": "smith", "item": "sword", "stock": 9}'
shows 'stocks?shop=smith' '{"item":"sword","stock":9,"seconds":0}'
does set_layout '{"player": "bob", "layout": "packed"}'
does import '{"player": "bob", "inventory": {"slots": [{"container": "main", "slot": 0, "item": "satchel", "count": 1,
    "contents": [{"slot": 1, "item": "gold", "count": 2}]}]}}'
shows players/bob '"shape":"grid","grid":[3,2]' '"contents":[{"slot":1,"item":"gold","count":2}]'

# Batches, guards and dry runs.
revision=$(jq .revision said)
steps='{"request": "add", "player": "bob", "item": "wood", "count": 1, "if_revision": '$revision'},
    {"request": "remove", "player": "ann", "item": "gold", "count": '
asks 409 batch '{"steps": ['"$steps"'51}]}' '"reason":"not_enough","step":2'
does batch '{"steps": ['"$steps"'5}], "dry_run": true}' '"steps":[{"value":0,"leftover":0},{'
does batch '{"steps": ['"$steps"'5}], "why": "a swap", "note": "swapped"}'
asks 409 batch '{"steps": ['"$steps"'5}]}' '"reason":"stale_revision","step":1'
asks 409 add '{"player": "bob", "item": "wood", "count": 1, "if_revision": 0}' '"reason":"stale_revision"'
asks 409 add '{"player": "BOB", "item": "wood", "count": 1}' '"reason":"similar_name","detail":"bob"'
does add '{"player": "BOB", "item": "wood", "count": 1, "allow_similar": true}' '"born":"BOB"'

# The ledger.
shows 'history?by=shop&item=gold&player=ann&since_ms=1&until_ms=9999999999999' '"role":"game","cause":"batch","why":"a swap"'
records=$(jq -c '{records: [.records[-1] | {number, unix_ms}]}' said)
asks 409 undo "$records" '"reason":"cannot_undo"'
does restore "$records" '"moves":[{"item":"gold","count":5,"from":null,"to":{"player":"ann"}}'
shows 'history?player=BOB'
does undo "$(jq -c '{records: [.records[] | {number, unix_ms}], dry_run: true}' said)" '"from":{"player":"BOB"},"to":null'
shows 'supply?item=gold' '{"value":60}'
shows 'recount?item=gold' '{"value":60}'
shows 'flows?item=plank' '{"item":"plank","cause":"craft_in","made":4,"destroyed":0}'

# Events. The stream makes the consumer, and has the note.
exec {events}< <(exec curl --silent --no-buffer --noproxy '*' -H "Authorization: Bearer $TICKET" "$API/stream/events?consumer=shop")
grep -q -m1 '"kind":"noted","text":"swapped","base64":"c3dhcHBlZA=="' <&$events
kill $!
does confirm '{"consumer": "shop", "number": 1}'
does set_lossy '{"consumer": "shop", "is_lossy": true}'
does forget '{"consumer": "shop"}'
asks 409 forget '{"consumer": "shop"}' '"reason":"no_such_consumer"'

# Loot.
does roll '{"table": "purse", "player": "cat", "times": 2}' '"rolled":{"gold":6}'
does roll_pile '{"table": "purse", "is_public": true}' '"rolled":{"gold":3}'
does roll_letter '{"table": "purse", "player": "cat", "text": "won"}' '"value":1,' '"rolled":{"gold":3}'
does batch '{"steps": [{"request": "roll", "table": "purse", "player": "cat"}]}' '"rolled":{"gold":3}'
asks 409 roll '{"table": "wallet", "player": "cat"}' '"reason":"unknown_table"'

# Timed crafts.
does create_chest '{"chest": "kiln", "layout": "kiln"}'
does add '{"chest": "kiln", "item": "wood", "count": 1}'
shows chests/kiln '"orders":[{"number":0,"recipe":"season","times":1,'
has '.orders[0] | .ends_ms - .begins_ms == 3600000'
has '.orders[0].begins_ms <= .clock_ms and .clock_ms < .orders[0].ends_ms'
does add '{"player": "smith", "item": "wood", "count": 2}'
exits 0 coffer connect smith --dev <<<"craft season 2"
shows players/smith '"purpose":"held"' '"recipe":"season","times":2,'
order=$(jq -c '{player: "smith", order: .orders[0].number}' said)
does cancel_order_of "$order" '"value":2'
asks 409 cancel_order_of "$order" '"reason":"no_such_order"'

# Players and the server.
shows 'players?prefix=b' '{"entries":[{"name":"BOB","online":false},{"name":"bob","online":false}],"next":null}'
shows 'online?after=a' '{"entries":[],"next":null}'
does kick '{"player": "ann"}'
does erase '{"player": "BOB"}'
asks 404 kick '{"player": "BOB"}'
does mail_all '{"text": "sorry", "item": "gold", "count": 1}'
shows mailings
has_letter() { send "letters?player=ann" >/dev/null && grep -q sorry said; }
await has_letter
does take_over '{}' '"value":0'
jq '.items += [{"key": "fish", "spoils_after": 600}]' "$ROOT/tests/api/catalog.json" >catalog.json
does reload '{}' '{"faults":[]}'
does add '{"player": "angler", "item": "fish", "count": 1}'
shows players/angler '"count":1,"spoils_at_ms":' '"serial":'
echo '{"items": [{"key": "x", "max_stack": 0}]}' >catalog.json
asks 409 reload '{"dry_run": true}' '"reason":"bad_catalog"' '"faults":[{"is_warning":false,"text":"catalog.json'
shows catalog '"key":"satchel"' '"faults":[{"is_warning":false'
shows status '"name":"shop","role":"game"' '"ready":true' "a restart would fail"
TICKET="" shows openapi.json
cp said openapi.json

perl -MJSON::Validator::Schema::OpenAPIv3 -e '
    my @errors = @{JSON::Validator::Schema::OpenAPIv3->new($ARGV[0])->errors};
    die join("\n", @errors) if @errors' "$WORK/openapi.json"
jq --slurp . exchanges >exchanges.json
jq --slurpfile exchanges exchanges --from-file "$ROOT/tests/api/conformance.jq" openapi.json >conformance.json
exits 0 /usr/bin/jsonschema --instance exchanges.json conformance.json
end_server TERM
exits 0 cofferd audit --data data
