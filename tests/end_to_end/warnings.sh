#!/usr/bin/env bash
# A catalog's warnings stop nothing, and are the same in a check, at the start and on a reload.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# The first block in that language under the manual's heading.
example() {
    awk -v start="\`\`\`$1" '
        /^## Warnings/ {found = 1}
        inside && /^```/ {exit}
        inside {print}
        found && $0 == start {inside = 1}' "$ROOT/docs/catalog.md"
}

example json >catalog.json
mapfile -t warnings < <(example text)
((${#warnings[@]} == 2)) || die "the manual should show two warnings"

says_the_warnings() {
    local warning
    for warning in "${warnings[@]}"; do
        says "${warning#warning: }"
    done
}

exits 0 cofferd check catalog.json
says_the_warnings

serve --dev --catalog catalog.json
exits 0 cat server.log
says_the_warnings
exits 0 coffer reload --dev
says_the_warnings

example json | jq '.items[-1].breaks_at_zero = ["wear"] | .shops[-1].buys[0].price.gold = 8' >catalog.json
exits 0 coffer reload --dev
never_says warning
end_server TERM

for catalog in server/sample/{catalog,layouts}.json client/examples/sandbox/catalog.json; do
    exits 0 cofferd check "$ROOT/$catalog"
    never_says warning
done
