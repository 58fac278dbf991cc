#!/usr/bin/env bash
# A purchase that was delivered is reported so to every retry, whatever has become of the catalog.
# shellcheck source=tests/api/common.sh
source "$(dirname "$0")/common.sh"

reload() {
    echo "$1" >catalog.json
    post 200 reload '{}'
}

ORDERS=(
    'add {"player": "ann", "item": "gold", "count": 5}'
    'add {"player": "ann", "item": "coin", "count": 5}'
    'batch {"steps": [{"request": "set_slot", "player": "ann", "slot": 9, "item": "gold", "count": 0},
        {"request": "remove", "player": "ann", "item": "gold", "count": 1},
        {"request": "add", "player": "ann", "item": "hat", "count": 1}]}'
    'craft_in {"player": "ann", "recipe": "hats"}'
)

# order_all FILTER: which must be true of each answer.
order_all() {
    local i
    for i in "${!ORDERS[@]}"; do
        post 200 "${ORDERS[i]%% *}" "${ORDERS[i]#* }" -H "Idempotency-Key: order-$i"
        has "$1"
    done
}

echo '{"items": [{"key": "gold", "was": ["coin"], "max_stack": 99}, {"key": "hat"}],
    "recipes": [{"key": "hats", "inputs": {"gold": 1}, "outputs": {"hat": 1}}]}' >catalog.json
serve_api --catalog catalog.json
order_all '.repeated | not'

# The key is the same on the wire, and under the item's other name.
exits 0 coffer add ann gold 1 --key by-wire --dev
for item in gold coin; do
    post 200 add "{\"player\": \"ann\", \"item\": \"$item\", \"count\": 1, \"excess\": \"leave\"}" -H 'Idempotency-Key: by-wire'
    has .repeated
done

reload '{"items": [{"key": "cap", "was": ["hat"]}, {"key": "aurum", "was": ["gold", "coin"], "max_stack": 99}]}'
order_all .repeated
reload '{"items": [{"key": "wood"}]}'
order_all .repeated
refuses 409 key_reused add '{"player": "ann", "item": "hat", "count": 5}' -H 'Idempotency-Key: order-0'

# Many languages give an object's members in no fixed order.
post 200 add '{"player": "ann", "item": "wood", "count": 1, "tags": {"a": 1, "b": 2}}' -H 'Idempotency-Key: tags'
post 200 add '{"tags": {"b": 2, "a": 1}, "count": 1, "item": "wood", "player": "ann"}' -H 'Idempotency-Key: tags'
has .repeated
end_server TERM
