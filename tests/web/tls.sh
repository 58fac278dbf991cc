#!/usr/bin/env bash
# Certificates: those that are refused, chains, and a new one while a player is connected.
# shellcheck source=tests/web/common.sh
source "$(dirname "$0")/common.sh"

certify root -
certify middle root
certify first middle
certify second root -newkey rsa:2048
certify weak root -newkey rsa:512
cat first.pem middle.pem >chain.pem
head -c -100 chain.pem >cut.pem
openssl pkey -in first.key -aes128 -passout pass:hunter2 -out locked.key
mkdir folder

refuses() {
    exits 1 cofferd serve --dev --data data --listen 127.0.0.1:0 --web 0 --tls-cert "$1" --tls-key "$2"
    says_only "$3"
}
refuses missing.pem first.key "missing.pem: No such file"
refuses chain.pem missing.key "missing.key: No such file"
refuses folder first.key folder
refuses first.key first.key "first.key does not hold whole certificates in PEM"
refuses cut.pem first.key "cut.pem does not hold whole certificates in PEM"
refuses chain.pem first.pem "first.pem does not hold a private key"
refuses chain.pem locked.key "without a password"
refuses chain.pem middle.key "middle.key is not the key of the first certificate in chain.pem"
refuses chain.pem second.key "second.key is not the key"
refuses weak.pem weak.key "weak.pem cannot be used: ee key too small"

# Only the root is trusted, so the chain must come from the server.
presents() {
    exits 0 openssl s_client -connect "127.0.0.1:$PORT" -CAfile root.pem -verify_return_error -alpn h2,http/1.1 </dev/null
    grep -qE "^subject=CN ?= ?$1$" said || die "expected the certificate $1: $(<said)"
    says "ALPN protocol: http/1.1"
    upgrades 101 127.0.0.1 --cacert root.pem
}

cp chain.pem live.pem
cp first.key live.key
serve_web --dev --web 0 --tls-cert live.pem --tls-key live.key
[[ $SOCKET == wss://* ]] || die "not announced as TLS: $SOCKET"
presents first
upgrades 101 127.0.0.1 --cacert root.pem -H "Cookie: $(printf '%07500d' 0)"
upgrades 403 127.0.0.1 --cacert root.pem -H "Origin: https://game.example"

exits 1 openssl s_client -connect "127.0.0.1:$PORT" -tls1_3 -groups P-521 </dev/null
says "handshake failure"
upgrades 101 127.0.0.1 --cacert root.pem --tls-max 1.2
# More handshakes than one turn of the loop has room for.
SSL_CERT_FILE=root.pem exits 0 coffer bench --dev --server "$SOCKET" --clients 60 --rate 1 --seconds 1 --stacks 1

mkfifo typed
SSL_CERT_FILE=root.pem coffer connect alice --dev --server "$SOCKET" <typed >alice.log 2>&1 &
alice=$!
exec 3>typed
await grep -q "alice logged in" server.log

# A renewal that is half done.
cp second.pem live.pem
kill -HUP "$SERVER"
await grep -q "live.key is not the key of .*; the old certificate stays" server.log
presents first

cp second.key live.key
kill -HUP "$SERVER"
await grep -q "reloaded the certificate" server.log
presents second

exits 0 coffer add alice wood 7 --dev
printf 'craft planks\nexpect alice count plank 4\n' >&3
exec 3>&-
wait $alice || die "the player failed: $(<alice.log)"
! grep "alice came back" server.log || die "the player lost the link"
end_server TERM
