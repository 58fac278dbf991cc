#!/usr/bin/env bash
# Where --web may listen, and which pages it lets in.
# shellcheck source=tests/web/common.sh
source "$(dirname "$0")/common.sh"

refuses() { exits "$1" cofferd serve --data data --listen 127.0.0.1:0 "${@:3}" && says_only "$2"; }

for address in 0.0.0.0:0 '[::]:0'; do
    refuses 2 "off loopback, --web needs --tls-cert and --tls-key, or --web-behind-proxy" --web "$address"
    refuses 2 "off loopback, --websocket needs --tls-cert" --web 0 --websocket "$address"
    refuses 2 "only on loopback" --dev --web "$address" --web-behind-proxy
    refuses 2 "only on loopback" --dev --websocket "$address" --web-behind-proxy
done
for address in ::1:80 '[::1]' '[::1]:65536' '[localhost]:80' '[::1]80' 127.0.0.1 127.0.0.1:x ''; do
    refuses 2 "--web" --web "$address"
done
refuses 2 "--tls-cert and --tls-key need each other" --web 0 --tls-cert a.pem
refuses 2 "--tls-cert and --tls-key need each other" --web 0 --tls-key a.key
refuses 2 "--tls-cert needs --web" --tls-cert a.pem --tls-key a.key
refuses 2 "--web-behind-proxy needs --web" --web-behind-proxy
echo coffer-development-secret-known-to-everyone >public
refuses 1 "off loopback it is refused" --secret-file public --web 0.0.0.0:0 --web-behind-proxy

COFFER_WEB=0 serve_web --dev
[[ $SOCKET == "ws://127.0.0.1:$PORT/v1/socket" ]] || die "a bare port is not on loopback: $SOCKET"
exits 1 cofferd serve --dev --data other --listen 127.0.0.1:0 --web "$PORT"
says_only "cannot serve HTTP on 127.0.0.1:$PORT: Address already in use"
upgrades 101 127.0.0.1
for origin in http://localhost https://localhost:8060 http://127.0.0.1:80 http://127.200.0.9 'http://[::1]:3000'; do
    upgrades 101 127.0.0.1 -H "Origin: $origin"
done
for origin in null file:// localhost https://game.example http://localhost.example http://notlocalhost \
    http://127.0.0.1.example http://localhost@game.example http://localhost:80@game.example http://128.0.0.1 \
    http://0.0.0.0 http://localhost:+80 'http://[::2]' 'http://[::1].example' "http://$(printf '%05000d' 0)"; do
    upgrades 403 127.0.0.1 -H "Origin: $origin"
done
upgrades 400 127.0.0.1 -H "Origin: http://localhost" -H "Origin: https://game.example"
end_server TERM

# It is the secret that counts, also one that a reload brings.
serve_web --web 0
upgrades 101 127.0.0.1 -H "Origin: https://game.example"
cp public data/secret.previous
kill -HUP "$SERVER"
await grep -q "holds the development secret" server.log
upgrades 403 127.0.0.1 -H "Origin: https://game.example"
end_server TERM
rm data/secret.previous

if ! grep -qs '^0*1 ' /proc/net/if_inet6; then
    echo "This machine has no IPv6, so --web is tried only on IPv4."
    exit
fi
serve_web --dev --web '[::1]:0' --http '[::1]:0'
[[ $SOCKET == "ws://[::1]:$PORT/v1/socket" ]] || die "not on IPv6: $SOCKET"
upgrades 101 '[::1]'
exits 0 curl --silent --fail --noproxy '*' "$(grep -oP 'metrics at \K\S+' server.log)/readyz"
end_server TERM

serve_web --web '[::]:0' --web-behind-proxy
upgrades 101 '[::1]'
upgrades 101 127.0.0.1
end_server TERM
