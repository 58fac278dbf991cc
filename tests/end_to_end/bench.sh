#!/usr/bin/env bash
# Each kind of load runs and checks out, with more players than one ENet host holds. No speed is judged.
# The argument is `plain` for a server that has only one host, which is then filled.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

serve --dev --log-level info
export COFFER_DEV=1

benches() {
    exits 0 coffer bench --seconds 1 --json "$@"
    tail -n 1 said | jq -e '.requests_per_second > 0 and .p99_ms >= .p50_ms and .dropped == 0' >/dev/null || die "$(<said)"
}

benches --clients 8 --work mixed --depth 8 --merged --changes-only
benches --clients 8 --work move --rate 20
if [[ ${1:-} == plain ]]; then
    exits 0 grep "room for 3500 players" server.log
    benches --clients 3500 --stacks 1
else
    benches --clients 4200 --stacks 1
fi
exits 0 coffer supply --json
[[ $(jq -s 'map(.exist) | add' said) == 0 ]] || die "the benchmark left items behind: $(<said)"
exits 0 cofferd audit --data data

# It notices what a server must never do.
coffer bench --clients 1 --seconds 3 --stacks 5 >out 2>err &
BENCH=$!
await grep -q measuring err
exits 0 coffer online
coffer set "$(<said)" 20 stone 1
! wait $BENCH || die "an item from nowhere went unnoticed"
exits 0 cat err
says "expected"
exits 2 coffer bench --clients 0

# It passes over what chance or time would change behind its back.
cat >catalog.json <<'END'
{"items": [{"key": "milk", "max_stack": 2, "spoils_after": 1}, {"key": "sand", "max_stack": 9},
           {"key": "ore", "max_stack": 9999}, {"key": "gem", "max_stack": 9999}],
 "loot_tables": [{"key": "gems", "entries": [{"item": "gem"}]}],
 "recipes": [{"key": "pan", "inputs": {"ore": 1}, "loot": "gems"},
             {"key": "sift", "inputs": {"ore": 1}, "outputs": {"gem": 1}, "loot": "gems"},
             {"key": "smelt", "inputs": {"ore": 1}, "outputs": {"gem": 1}, "seconds": 9},
             {"key": "cut", "inputs": {"ore": 1}, "outputs": {"gem": 1}}]}
END
end_server TERM
serve --dev --catalog catalog.json
exits 0 coffer connect alice <<<recipes
says "ore 1 makes loot"
benches --clients 8 --work mixed --depth 8
