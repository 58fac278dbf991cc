#!/usr/bin/env bash
# Purchases and trades reach the stream, without an erased partner's name, and lists give times.
# shellcheck source=tests/api/common.sh
source "$(dirname "$0")/common.sh"

serve_api --catalog "$ROOT/tests/scenarios/catalogs/post_office.json"
cat >deals.coffer <<'END'
game listen quests
ann connect
rosalind connect
game add ann gold 50
game add rosalind gem 2
game allow shop smith ann
ann buy smith gem 2
ann trade rosalind
rosalind trade ann
ann offer 0 30
rosalind offer 0 1
rosalind accept
ann accept
END
exits 0 coffer run deals.coffer --dev

# streams FILTER: whether jq finds it true of the first two events.
streams() {
    exec {events}< <(exec curl --silent --no-buffer --noproxy '*' -H "Authorization: Bearer $TICKET" "$API/stream/events?consumer=quests")
    grep -o -m2 '{"number".*' <&"$events" >said
    kill $!
    exec {events}<&-
    jq --slurp --exit-status "$1" said >/dev/null
}
streams '.[0] | .kind == "bought" and .player == "ann" and .shop == "smith" and .item == "gem"
    and .count == 2 and .price == [{item: "gold", count: 5}]' || die "no purchase in $(<said)"
streams '.[1] | .kind == "traded" and .player == "ann" and .partner == "rosalind"
    and [.goods[] | [.item, .count, .is_received]] == [["gold", 30, false], ["gem", 1, true]]' ||
    die "no trade in $(<said)"
post 200 erase '{"player": "rosalind"}'
await streams '.[1].partner == "(erased)"'

get 200 'stocks?shop=smith'
has '.entries[0] | .stock == 1 and .seconds > 0 and .seconds <= 1000000'
post 200 mail_new '{"player": "ann", "item": "gem", "count": 1, "seconds": 900}'
get 200 'letters?player=ann'
has '.letters[0].seconds | . > 0 and . <= 900'
