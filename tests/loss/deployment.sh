#!/usr/bin/env bash
# Tickets that are not meant for Coffer, a secret that everyone knows, and a small socket buffer.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/common.sh"
unset COFFER_DEV
echo "a secret for this test, of at least 32 bytes" >secret

# sign ALGORITHM CLAIMS: as a backend would. The claims replace those of a good ticket.
sign() {
    /usr/bin/python3 -c 'import json, jwt, sys, time
claims = {"sub": "shop", "role": "game", "exp": int(time.time()) + 600, **json.loads(sys.argv[2])}
print(jwt.encode(claims, open("secret").read().strip(), sys.argv[1]))' "$@"
}

SMALL_BUFFERS=1 start --secret-file secret
logged "the kernel limits the socket's buffer to 100000 bytes"
exits 0 coffer connect shop --ticket "$(sign HS256 '{"aud": "coffer"}')" </dev/null
while IFS='|' read -r algorithm claims cause; do
    exits 1 coffer connect shop --ticket "$(sign "$algorithm" "$claims")" </dev/null
    says "$cause"
    # The client can tell a signature of another length by itself, and does not send it.
    [[ $algorithm == HS512 ]] || logged "$cause"
done <<'END'
HS256|{"aud": "billing"}|aud does not name "coffer"
HS256|{"sub": 7}|sub is a number
HS256|{"role": ["game"]}|role is an array
HS256|{"exp": 1798545600000}|give seconds, not milliseconds
HS512|{}|alg is HS512
END
end_server TERM
start --secret-file secret --audience billing
exits 0 coffer connect shop --ticket "$(sign HS256 '{"aud": "billing"}')" </dev/null
end_server TERM

grep -oP 'DEV_SECRET "\K[^"]+' "$ROOT/proto/ticket.h" >known
start --secret-file known
logged "holds the development secret"
end_server TERM
# It is refused before the server listens to anyone.
exits 1 timeout 20 cofferd serve --data data --listen 0.0.0.0:0 --secret-file known
says_only "off loopback it is refused"
cp known secret.previous
exits 1 timeout 20 cofferd serve --data data --listen 0.0.0.0:0 --secret-file secret
says_only "off loopback it is refused"

# systemd gives up after five quick failures unless it is told otherwise, and Docker takes any
# `kill` for a wish that the container stay down.
exits 0 cat "$ROOT/server/packaging/cofferd.service"
says "StartLimitIntervalSec=0"
says "Wants=network-online.target"
exits 1 grep -r 'compose kill' "$ROOT/docs/operating.md" "$ROOT/docs/worlds.md"
