#!/usr/bin/env bash
# Sourced by the tests of --web.
# shellcheck source=tests/support/shell.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/shell.sh"

# serve_web [OPTION]...: as `serve`, and sets SOCKET to the WebSocket's URL and PORT to its port.
serve_web() {
    serve "$@"
    SOCKET=$(sed '/listening on/q' server.log | grep -oP 'WebSocket at \K\S+/v1/socket')
    PORT=$(grep -oP ':\K\d+(?=/)' <<<"$SOCKET")
    [[ $PORT =~ ^[1-9][0-9]*$ ]] || die "expected one line with a real port: $(<server.log)"
}

# upgrades STATUS HOST [CURL_OPTION]...: asks for a WebSocket there, and expects that status.
upgrades() {
    local scheme=http line
    [[ $SOCKET != wss:* ]] || scheme=https
    # curl would stay for as long as the WebSocket does.
    read -r line < <(exec curl --silent --show-error --noproxy '*' --http1.1 --no-buffer --include \
        -H 'Connection: Upgrade' -H 'Upgrade: websocket' -H 'Sec-WebSocket-Version: 13' \
        -H 'Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==' "${@:3}" "$scheme://$2:$PORT/v1/socket" 2>&1)
    kill $! 2>/dev/null || true
    [[ $line == "HTTP/1."?" $1"* ]] || die "expected $1 at $2 with ${*:3}: $line"
}

# certify NAME ISSUER [OPENSSL_OPTION]...: makes NAME.pem and NAME.key, for localhost. An ISSUER of - is itself.
certify() {
    local issuer=(-CA "$2.pem" -CAkey "$2.key") key=(-newkey ec -pkeyopt ec_paramgen_curve:P-256)
    [[ $2 != - ]] || issuer=()
    (($# == 2)) || key=("${@:3}")
    exits 0 openssl req -x509 -noenc -days 2 -subj "/CN=$1" "${issuer[@]}" "${key[@]}" \
        -addext subjectAltName=DNS:localhost,IP:127.0.0.1 -out "$1.pem" -keyout "$1.key"
}
