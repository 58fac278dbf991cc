#!/usr/bin/env bash
# The headless program over ws and wss: whom it trusts, what it says when it fails, the bench, and the rig.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
unset SSL_CERT_FILE SSL_CERT_DIR
export COFFER_DEV=1

# serve_web OPTION...: sets PORT to the WebSocket's.
serve_web() {
    serve --dev "$@"
    PORT=$(grep -oP 'WebSocket at \S+:\K[0-9]+' server.log)
}

# certificate NAME SUBJECT_NAMES
certificate() {
    exits 0 openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 \
        -subj "/CN=$1" -addext "subjectAltName=$2" -keyout "$1.key" -out "$1.pem"
}

# benches URL CLIENTS
benches() {
    exits 0 coffer bench --server "$1" --clients "$2" --seconds 1 --rate 2 --work mixed --json
    tail -n 1 said | jq -e '.requests > 0 and .dropped == 0' >/dev/null || die "$(<said)"
}

serve_web --web 127.0.0.1:0
exits 0 coffer add alice wood 5 --server "ws://127.0.0.1:$PORT"
http_proxy=127.0.0.1:$PORT exits 0 coffer show alice --server "ws://localhost:$PORT/v1/socket"
says "wood 5"
exits 1 coffer online --server "ws://127.0.0.1:$PORT/elsewhere"
says_only "HTTP status 404"
exits 1 coffer online --server "ws://127.0.0.1:99999"
says_only "port is not from 1 to 65535 (bad_address)"
echo "a secret that is not the server's, and long enough" >wrong
exits 1 env -u COFFER_DEV coffer online --server "ws://127.0.0.1:$PORT" --secret-file wrong
says_only "(bad_proof)"
(
    ulimit -Sn 64
    benches "ws://127.0.0.1:$PORT" 150
)
end_server TERM

certificate server "DNS:localhost,IP:::1"
certificate stranger "DNS:localhost"
serve_web --web 127.0.0.1:0 --tls-cert server.pem --tls-key server.key
SSL_CERT_FILE=server.pem exits 0 coffer show alice --server "wss://localhost:$PORT"
says "wood 5"
exits 1 coffer online --server "wss://localhost:$PORT"
says_only "certificate is not trusted for localhost: self-signed certificate"
SSL_CERT_FILE=stranger.pem exits 1 coffer online --server "wss://localhost:$PORT"
says_only "certificate is not trusted for localhost"
SSL_CERT_FILE=server.pem exits 1 coffer online --server "wss://127.0.0.1:$PORT"
says_only "certificate is not trusted for 127.0.0.1: IP address mismatch"
end_server TERM

certificate elsewhere "DNS:elsewhere.example,IP:127.0.0.1"
serve_web --web 127.0.0.1:0 --tls-cert elsewhere.pem --tls-key elsewhere.key
export SSL_CERT_FILE=elsewhere.pem
exits 1 coffer online --server "wss://localhost:$PORT"
says_only "certificate is not trusted for localhost: hostname mismatch"
benches "wss://127.0.0.1:$PORT" 70
end_server TERM

if grep -qs '^0*1 ' /proc/net/if_inet6; then
    serve_web --web '[::1]:0' --tls-cert server.pem --tls-key server.key
    SSL_CERT_FILE=server.pem exits 0 coffer show alice --server "wss://[::1]:$PORT"
    says "wood 5"
    end_server TERM
fi

# A fault means the same on both transports.
cat >faults.coffer <<'END'
alice connect
bob connect
game add alice wood 5
game add bob wood 5
expect synced
net alice loss 100
net bob cut
alice move 0 9 &
bob move 0 9 &
bob crash
game add alice stone 1
game add alice stone 1
expect saved alice 0 wood 5
net alice loss 30 jitter 5
net bob delay 0
wait
expect saved alice 0 empty
expect saved bob 0 wood 5
END
exits 0 coffer test faults.coffer
exits 0 coffer test faults.coffer --transport websocket
exits 2 coffer test faults.coffer --transport pigeon
