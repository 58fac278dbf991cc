#!/usr/bin/env bash
# The catalog's JSON Schema must know the fields that cofferd knows, and judge values as it does.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
SCHEMA=$ROOT/server/sample/catalog.schema.json

jq -r '.. | objects | .properties // {} | keys[]' "$SCHEMA" | sort -u >schema-fields
grep -ohP '(entry_(?!fault|claim|open\()\w+\(&?\w+, |\{(?="\w+", read_))"\K[$\w]+|"\Kmax_\w+(?=")' \
    "$ROOT"/shared/catalog/*.c | sort -u >read-fields
exits 0 diff schema-fields read-fields

# Each line is a verdict, and a change to the sample.
count=0
while read -r verdict change; do
    file=$verdict-$((++count)).json
    jq "$change" "$ROOT/server/sample/catalog.json" >"$file"
    exits "$([[ $verdict == good ]] && echo 0 || echo 1)" cofferd check "$file"
done <<'END'
good .
good .["$schema"] = "catalog.schema.json"
good .items[0] += {id: 2147483647, max_stack: 2147483647, weight: 0.5, size: [64, 1], icon: "", use_text: "Burn"}
good .layouts = [{key: "default", starting_items: {wood: 1}}, {key: "x", containers: [{key: "a", grid: [2, 2], max_weight: 9}, {key: "b"}, {key: "c", slots: 4096}, {key: "d", slots: ["head"]}]}]
good .shops = [{key: "s", sells: [{item: "wood", price: {gold: 1}}]}]
good .combines = [{apply: "coal", to: "sword", raises: "heat", up_to: 3}]
bad .combines = [{apply: "coal", to: "sword", raises: "heat"}]
bad .combines = [{apply: "coal", to: "sword"}]
good .items[0] += {equip: "", type: null, name: "", weight: null, opens: null, icon: null} | .shops = null
good .layouts = [{key: "x", belt: null, containers: [{key: "a", slots: 1, grid: null}]}]
good .combines = [{apply: "coal", to: "sword", makes: {wood: 1}, raises: "", up_to: null}]
bad .combines = [{apply: "coal", to: "sword", makes: null, raises: ""}]
good .items[11] += {was: ["blade"], binds: "on_equip", tags: {wear: 3}, max_tags: {wear: 5}}
good .combines = [{apply: "coal", to: "sword", makes: {wood: 1}, fresh: true}]
good .shops = [{key: "s", buys: [{item: "sword", price: {gold: 1}, ignores_wear: true}]}]
bad .shops = [{key: "s", sells: [{item: "sword", price: {gold: 1}, ignores_wear: true}]}]
bad .items[11].was = "blade"
bad .items[11].binds = "on_use"
bad .items[11].max_tags = {wear: 0}
bad .items[16].key = ""
bad .items[11].tags = {"a b": 1}
bad .items[11].tags = {wear: 0}
bad .items[11].opens = {slots: 129}
bad .layouts = [{key: "x", belt: {slots: 17}}]
bad .layouts = [{key: "x", containers: [{key: "a", max_weight: 0}]}]
bad .layouts = [{key: "x", containers: [{key: "a", accepts: []}]}]
good .recipes[0].seconds = 9 | .chest_layouts = [{key: "oven", auto_craft: [.recipes[0].key], containers: [{key: "out", slots: 1, take_only: true}]}]
bad .recipes[0].seconds = 0.5
good .loot_tables = [{key: "t", rolls: [0, 2], entries: [{}, {item: "sword", always: true, tags: {wear: [1, 9]}}]}] | .items[0].loot = "t" | .recipes[0] += {outputs: null, loot: "t"}
bad .loot_tables = [{key: "t", entries: [{item: "wood", count: [1]}]}]
bad .item = []
bad .items[0].colour = 1
bad del(.items[16].key)
bad .items[16].key = "x" * 65
bad .items[0].id = -1
bad .items[0].max_stack = 0
bad .items[0].max_stack = 2147483648
bad .items[0].weight = -1
bad .items[0].size = [65, 1]
bad .items[0].can_use = "yes"
bad .recipes[0].inputs = {}
bad .recipes[0] += {inputs: {}, any: {}}
bad .recipes[0].any_tools = ["saw"]
bad del(.recipes[0].outputs)
bad .recipes[0].inputs.wood = 1.5
bad .layouts = [{key: "x", containers: []}]
bad .layouts = [{key: "x", containers: [{key: "a", slots: 4097}]}]
bad .layouts = [{key: "x", containers: [{key: "cursor", slots: 1}]}]
bad .layouts = [{key: "x", containers: [{key: "a", slots: ["b", "b"]}]}]
bad .layouts = [{key: "x", containers: [{key: "a:b", slots: 1}]}]
bad .layouts = [{key: "x", containers: [{key: "a", slots: 1, grid: [1, 1]}]}]
bad .shops = [{key: "s", sells: [{item: "wood"}]}]
END

cp "$ROOT/server/sample/layouts.json" good-layouts.json
instances=()
for file in good-* bad-*; do
    instances+=(--instance "$file")
done
exits 1 /usr/bin/jsonschema --output pretty "${instances[@]}" "$SCHEMA"
for file in good-*; do
    says "[SUCCESS]===($file)"
done
never_says "[SUCCESS]===(bad-"
