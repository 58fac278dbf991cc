#!/usr/bin/env bash
# Chromium's own WebSocket logs in over TLS, and is turned away where the page's origin demands it.
# shellcheck source=tests/web/common.sh
source "$(dirname "$0")/common.sh"

pages="" browser=""
close_browser() {
    [[ -z $browser ]] || { kill "$browser" && wait "$browser"; } || true
    browser=""
}
tidy() {
    close_browser
    [[ -z $pages ]] || kill "$pages" || true
}

python3 -u -m http.server --bind 127.0.0.1 --directory "$ROOT/tests/web/page" 0 >pages.log 2>&1 &
pages=$!
await grep -oP 'port \K\d+' pages.log
page_port=$(<said)

certify server -
trusted=$(openssl pkey -in server.key -pubout -outform der | openssl sha256 -binary | base64)

# visit HOST [TICKET]: opens the page from that host, and keeps its console for `says`.
visit() {
    : >browser.log
    # No name resolves but these two, and both lead to loopback.
    HOME=$WORK chromium --headless --no-sandbox --disable-gpu --user-data-dir="$(mktemp -dp "$WORK")" \
        --host-resolver-rules='MAP localhost 127.0.0.1, MAP game.example 127.0.0.1, MAP * ~NOTFOUND' \
        --no-proxy-server --disable-background-networking --disable-component-update --no-first-run \
        --ignore-certificate-errors-spki-list="$trusted" --enable-logging=stderr \
        "http://$1:$page_port/?server=wss://localhost:$PORT/v1/socket${2:+&ticket=$2}" 2>browser.log &
    browser=$!
    await grep -q "outcome: " browser.log
    close_browser
    exits 0 grep CONSOLE browser.log
}

# The catalog takes several parts, and the snapshot several fragments.
jq -n '{items: [range(3000) | {key: "sword_\(.)", max_stack: 1}],
        layouts: [{key: "default", containers: [{key: "main", slots: 4096}]}]}' >catalog.json
options=(--catalog catalog.json --web 0 --tls-cert server.pem --tls-key server.key)

serve_web --dev "${options[@]}"
exits 0 coffer add alice sword_2999 4096 --dev
visit localhost "$(coffer ticket alice --dev)"
says "outcome: joined with 4096 stacks of sword_2999, of 3000 items"

echo "a secret that this server has never heard of" >other
visit localhost "$(coffer ticket alice --secret-file other)"
says "outcome: closed with 4065 bad_proof"

visit game.example
says "outcome: closed with 1006"
exits 0 grep "refused a page from http://game.example:$page_port" server.log
end_server TERM

serve_web "${options[@]}"
visit game.example
says "outcome: offered version 2"
end_server TERM
echo "web: $(chromium --version 2>/dev/null) passed"
