#!/usr/bin/env bash
# One game, unchanged, plays one save alone, as a host with a guest, on cofferd, and alone again.
# shellcheck source=tests/support/shell.sh
. "$(dirname "$0")/../support/shell.sh"
cp "$ROOT/client/examples/game/catalog.json" .

exits 0 example_game alone data
says_only "ann is done, and the camp has 20 planks"

example_game host data 127.0.0.1:0 >host.log &
SERVER=$!
await grep -q "ann is done, and the camp has 40 planks" host.log
read -r _ _ _ _ _ port _ ticket <host.log
exits 1 cofferd serve --data data --catalog catalog.json --listen 127.0.0.1:0
says "is using it, or a game"
exits 0 example_game join "127.0.0.1:$port" "$ticket"
says_only "bob is done, and the camp has 60 planks"
wait "$SERVER"

# The host's ticket for bob is good here too, since the secret is the save's.
serve --catalog catalog.json
exits 1 example_game alone data
says "another cofferd is using it"
exits 0 example_game join "$ADDRESS" "$ticket" "$(coffer ticket camp --role game --secret-file data/secret)"
says_only "bob is done, and the camp has 80 planks"
end_server TERM

exits 0 example_game alone data
says_only "ann is done, and the camp has 100 planks"
exits 0 cofferd audit --data data
