#!/usr/bin/env bash
# Shops retry their purchases while the server is killed again and again. Each arrives once.
# shellcheck source=tests/api/common.sh
source "$(dirname "$0")/common.sh"

SHOPS=()
tidy() { ((${#SHOPS[@]} == 0)) || kill "${SHOPS[@]}" 2>/dev/null || true; }

# buy PLAYER ORDER: tries until there is an answer, and prints it.
buy() {
    local deadline=$((SECONDS + 60))
    until curl --silent --fail --noproxy '*' -H "Authorization: Bearer $TICKET" -H "Idempotency-Key: $2" \
        -d "{\"player\": \"$1\", \"item\": \"gold\", \"count\": 1}" "$API/add"; do
        ((SECONDS < deadline)) || die "$2 was never answered"
    done
}

shop() {
    local order=0
    until [[ -e closed ]]; do
        buy "$1" "$1-$((++order))" >/dev/null
        echo "$1-$order" >>"$1.orders"
    done
}

has_sold() { (($(cat ./*.orders | wc -l) >= $1)); }

serve_api --catalog "$ROOT/server/sample/catalog.json"
for player in ann bob cleo; do
    : >$player.orders
    shop $player &
    SHOPS+=($!)
done
for round in {1..6}; do
    await has_sold $((round * 15))
    end_server KILL
    serve_api --catalog "$ROOT/server/sample/catalog.json"
done
touch closed
for pid in "${SHOPS[@]}"; do
    wait "$pid"
done
SHOPS=()

# This is what a shop does whose answer was lost after the commit.
end_server KILL
serve_api --catalog "$ROOT/server/sample/catalog.json"
for player in ann bob cleo; do
    buy $player "$(tail -n 1 $player.orders)" >said
    has .repeated
    get 200 "history?player=$player"
    jq -r '.records[].key' said | cmp - $player.orders
    get 200 players/$player
    has ".slots[0].count == $(wc -l <$player.orders)"
done
refuses 409 key_reused add '{"player": "ann", "item": "gold", "count": 2}' -H 'Idempotency-Key: "ann-1"'
end_server TERM
exits 0 cofferd audit --data data
