#!/usr/bin/env bash
# Large catalogs and a long scenario. The times are printed for people, and not judged.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
TIMEFORMAT="%R s"

for size in 1500 15000; do
    jq -n --argjson size $size '{
        items: [range($size) | {key: "item\(.)", name: "Item number \(.)", type: "material", max_stack: 99}],
        recipes: [range($size) | {key: "make\(.)", inputs: {"item\((. + 1) % $size)": 2}, outputs: {"item\(.)": 1}}]
    }' >catalog.json
    last=$((size - 1))
    printf '%s\n' "catalog catalog.json" "alice connect" "game add alice item0 2" \
        "alice craft make$last" "expect alice 0 item$last 1" >large.coffer
    echo -n "$size items and recipes, loaded and sent to two clients: "
    time exits 0 coffer test large.coffer
done

{
    echo "alice connect"
    for ((i = 1; i <= 3000; i++)); do
        printf '%s\n' "game add alice gold 1" "alice click 0" "alice click 0" "expect alice 0 gold $i"
    done
} >long.coffer
echo -n "12,000 lines, with 9,000 commits: "
time exits 0 coffer test long.coffer
