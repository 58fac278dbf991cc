#!/usr/bin/env bash
# run.sh SUITE: runs SUITE.lua in headless LÖVE, and starts and kills the server when it asks.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

cp "$ROOT/tests/love/catalog.json" .
echo "a secret for this test, of at least 32 bytes" >secret
mkfifo orders replies
HOME=$WORK XDG_DATA_HOME=$WORK love "$ROOT/tests/love" "$1" >orders <replies &
suite=$!
tidy() { [[ -z $suite ]] || kill "$suite" 2>/dev/null || true; }
exec 3<orders 4>replies

while read -r -u 3 -a order; do
    case ${order[0]} in
    serve) serve --catalog catalog.json --rate-limit 0 --snapshot-interval 0 "${order[@]:1}" 3<&- 4>&- ;;
    end_server) end_server "${order[1]}" ;;
    *) die "unknown order: ${order[*]}" ;;
    esac
    echo "$ADDRESS" >&4
done

status=0
wait "$suite" || status=$?
suite=""
((status == 0)) || die "the suite exited with $status"
