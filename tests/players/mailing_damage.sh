#!/usr/bin/env bash
# A mailing goes on past damage, and ends after the repair, under whatever catalog there is by then.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/../loss/common.sh"
export COFFER_CATALOG=$ROOT/server/sample/catalog.json
jq 'del(.items[] | select(.key == "ring"))' "$COFFER_CATALOG" >no_rings.json

has_delivered() { [[ $(coffer mailings --json | jq -c '[.mailings[].delivered]') == "[$1]" ]]; }

play_once <<'END'
game add ann gold 1
game add bob gold 1
game add cat gold 1
game add dan gold 1
game mail bob wood 1
END
damage player/ann
damage mailbox/bob
damage "name/$(printf cat | sha256sum | cut -c -32)"

start
exits 0 coffer mailall ring 2 saying hello
await has_delivered 2
has_metric "coffer_mailings 1" || die "the gauge does not count the mailing"
play <<<$'expect supply ring by mail_all:+4\ngame add eve gold 1'
end_server TERM
exits 0 cofferd backup under_way.db "${STORE[@]}"

# The world's list of mailings is lost too.
damage world
repair
start --catalog no_rings.json
play <<<$'await mailings 0\nexpect supply ring 8'
end_server TERM
play_once <<'END'
cat connect
expect cat letters 1:game:ring:1+ring:1:hello
cat claim 1
expect cat count ring 2
eve connect
expect eve letters none
END

# A backup has it as far as it had come. One that is damaged itself is ended.
exits 0 cofferd restore under_way.db "${STORE[@]}"
damage mailing/%
start
logged "mailing/"
has_delivered 2 || die "a damaged mailing is not listed"
end_server TERM
repair --from under_way.db
says "those who do not have its letter yet get none"
play_once <<<$'expect mailings 0\nexpect supply ring 4'
