#!/usr/bin/env bash
# What each address serves: the console and its link, the API, and a WebSocket without either.
# shellcheck source=tests/web/common.sh
source "$(dirname "$0")/common.sh"

# answers STATUS URL [CURL_OPTION]...: keeps the head for `says`, and the body in the file `body`.
answers() {
    exits 0 curl --silent --show-error --noproxy '*' --path-as-is --cacert root.pem --dump-header - --output body "${@:3}" "$2"
    says "HTTP/1.1 $1 "
}

serve_site() {
    serve_web "$@"
    SITE=$(grep -oP 'console at \K\S+(?=/$)' server.log)
}

# signs_in ROLE NAME [OPTION]...: sets TICKET to that of a link to the site.
signs_in() {
    exits 0 cofferd link --data data "${@:3}"
    says_only "$SITE/#ticket="
    TICKET=$(cut -d= -f2 said)
    answers 200 "$SITE/v1/status" --oauth2-bearer "$TICKET"
    exits 0 jq --exit-status ".role == \"$1\" and .name == \"$2\"" body
    ! grep -F "${TICKET##*.}" server.log || die "the ticket is in the log"
}

certify root -
certify leaf root
tls=(--tls-cert leaf.pem --tls-key leaf.key)

serve_site --dev --web 0 --http 0
page=$ROOT/server/console/page
answers 200 "$SITE/"
cmp body "$page/index.html"
says "content-type: text/html; charset=utf-8"
says "content-security-policy: default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
for header in "x-content-type-options: nosniff" "referrer-policy: no-referrer" cross-origin-{opener,resource}"-policy: same-origin"; do
    says "$header"
done
mapfile -t files < <(find "$page" -type f -printf '%P\n')
exits 0 curl --silent --fail --noproxy '*' "${files[@]/#/$SITE/console/}"
(cd "$page" && cat "${files[@]}") | cmp - said
for path in /console/ /console/../index.html /console/../tsconfig.json /index.html /metrics; do
    answers 404 "$SITE$path"
done
answers 405 "$SITE/" --data x
for path in / /console/index.html /v1/status /v1/openapi.json; do
    answers 404 "$(grep -oP 'metrics at \K\S+' server.log)$path"
    answers 403 "$SITE$path" -H "Host: game.example:$PORT"
    answers 403 "$SITE$path" -H "Origin: https://game.example"
done
answers 200 "$SITE/" -H "Host: localhost:$PORT" -H "Origin: http://localhost:$PORT"
signs_in game operator --dev --web "$PORT"
answers 200 "$SITE/v1/status" --oauth2-bearer "$TICKET" -H "Origin: http://localhost:1"
says "cache-control: no-store"
never_says access-control
answers 400 "$SITE/v1/add" --oauth2-bearer "$TICKET" --data '{}' -H "Idempotency-Key: a" -H "idempotency-key: b"
says "content-type: application/problem+json"
end_server TERM

for options in "" "--web 0" "--web 1 --role player" "--web 1 --name=" "--console-url localhost"; do
    # shellcheck disable=SC2086 # they are words
    exits 2 cofferd link --dev $options
done
exits 1 cofferd link --data nowhere --web 1
says_only nowhere/secret
exits 0 cofferd link --dev --console-url https://ops.example
says_only "https://ops.example/#ticket=ey"

# As in Docker: the players get the certificate, and the console is behind a mapping of ports.
serve_site --web 0.0.0.0:0 --web-behind-proxy --websocket 0 "${tls[@]}"
[[ $SOCKET == wss://* && $SITE == http://* ]] || die "the certificate is not the players' alone: $(<server.log)"
SITE=${SITE/0.0.0.0/127.0.0.1}
COFFER_WEB=0.0.0.0:${SITE##*:} COFFER_WEB_BEHIND_PROXY=1 signs_in support sam --role support --name sam
answers 200 "$SITE/" -H "Host: ops.example"
for path in / /console/index.html /v1/status /v1/openapi.json /v1/socket/../status /metrics; do
    answers 404 "https://127.0.0.1:$PORT$path" --oauth2-bearer "$TICKET"
done
SSL_CERT_FILE=root.pem exits 0 coffer add alice wood 7 --server "$SOCKET" --secret-file data/secret
exits 0 coffer add alice wood 1 --server "ws${SITE#http}" --secret-file data/secret
end_server TERM

serve_web --websocket 0
! grep "console at" server.log || die "the console is served unasked"
upgrades 101 127.0.0.1
end_server TERM

serve_site --web 0 --websocket 0 "${tls[@]}"
[[ $SOCKET == wss://* && $SITE == http://* ]] || die "the console on loopback is not plain: $(<server.log)"
end_server TERM

serve_site --web 0.0.0.0:0 --websocket 0 "${tls[@]}"
SITE=${SITE/0.0.0.0/127.0.0.1}
[[ $SITE == https://* ]] || die "the console is off loopback without TLS: $(<server.log)"
signs_in viewer operator --role viewer --web "0.0.0.0:${SITE##*:}" "${tls[@]}"
answers 200 "${SITE/127.0.0.1/localhost}/"
upgrades 101 localhost --cacert root.pem

# One handshake serves a backend's requests, and then even one at the WebSocket's path, as some proxies send it.
over_tls=(--silent --noproxy '*' --cacert root.pem --output /dev/null --write-out '%{http_code}/%{num_connects} ' --oauth2-bearer "$TICKET")
exits 0 curl "${over_tls[@]}" "$SITE/v1/players/alice" --next "${over_tls[@]}" "$SITE/v1/players/bob" --next "${over_tls[@]}" "$SITE/v1/socket"
says "200/1 404/0 426/0 "
head -c 8000000 /dev/zero >large
answers 401 "$SITE/v1/add" --data-binary @large -H Expect:
end_server TERM
