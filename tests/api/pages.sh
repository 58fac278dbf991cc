#!/usr/bin/env bash
# A list comes in pages, which together have each entry once.
# shellcheck source=tests/api/common.sh
source "$(dirname "$0")/common.sh"

# collect ROUTE FILTER: prints what the filter finds on all pages, of which there must be several.
collect() {
    local next="" pages=0
    while ((pages++ == 0)) || [[ $next ]]; do
        get 200 "$1&after=$next"
        jq -r "$2" said
        next=$(jq -r '.next // "" | @uri' said)
    done
    ((pages > 2)) || die "$1 had only one page"
}

serve_api --catalog "$ROOT/tests/api/catalog.json"
for batch in {0..9}; do
    jq -n --argjson batch "$batch" '{steps: [range(64) | "p&\($batch * 64 + . + 1000)" |
        {request: "add", player: ., item: "sword", count: 1, data: ("x" * 1000)},
        {request: "create_chest", chest: ., slots: 1}]}' >batch.json
    post 200 batch @batch.json
done
seq -f 'p&%g' 1000 1639 >expected
collect 'players?prefix=P' '.entries[].name' >found
cmp found expected
collect 'chests?prefix=p' '.entries[].name' >found
cmp found expected
collect 'history?item=sword' '.records[].moves[].to.player' >found
cmp found expected
end_server TERM
