#!/usr/bin/env bash
# The unpacked .deb does the main job away from the checkout, and agrees with an operator's tools.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

manual_block() { sed -n "/^[\`]\{3\}$1/,/^[\`]\{3\}$/{/^[\`]\{3\}/!p}" "$ROOT/docs/operating.md"; }

exits 0 dpkg-deb --extract "$ROOT"/build/package/coffer_*.deb .
exits 0 dpkg-deb --field "$ROOT"/build/package/coffer_*.deb Depends
says libenet
says libhttp-parser
says libwslay
never_says -dev
PATH=$WORK/usr/bin:$PATH
exits 0 ls usr/include/coffer{,_server}.h usr/lib/*/libcoffer{,_server}.{a,so} usr/lib/*/pkgconfig/coffer{,_server}.pc \
    usr/lib/*/cmake/Coffer/CofferConfig.cmake usr/share/coffer/catalog.schema.json \
    usr/share/man/man1/coffer{,d}.1 usr/lib/systemd/system/cofferd.service
exits 0 coffer test usr/share/coffer/scenarios/{plays,desync/saves_*.coffer}

serve --catalog usr/share/coffer/catalog.json --http 0
http=$(grep -oP 'http://127\.0\.0\.1:\d+' server.log)
exits 0 coffer add alice wood 7 --secret-file data/secret

exits 0 coffer connect alice --ticket "$(coffer ticket alice --secret-file data/secret)" <<<$'craft planks\nexpect alice count plank 4'

curl --silent --fail --noproxy '*' "$http/metrics" >scraped
exits 0 grep '^coffer_requests_total{type="craft",reason="ok"} 1$' scraped
exits 0 promtool check metrics <scraped
manual_block yaml >alerts.yaml
exits 0 promtool check rules alerts.yaml
says SUCCESS
end_server TERM
