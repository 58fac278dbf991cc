#!/usr/bin/env bash
# Sourced by the tests that read streams with curl.
# shellcheck source=tests/api/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../api/common.sh"

# stream FILE ROUTE [CURL_OPTION]...: appends it to the file, and returns once it is open. It ends
# with the server.
stream() {
    rm -f "$1.head"
    curl --silent --no-buffer --noproxy '*' --dump-header "$1.head" \
        -H "Authorization: Bearer $TICKET" "${@:3}" "$API/stream/$2" >>"$1" &
    await grep -q " 200 " "$1.head"
}

# ids_are FILE "1 2 3": of the events and records in it.
ids_are() {
    local ids
    ids=$(sed -n 's/^data: //p' "$1" | jq -r '.number // empty' | xargs)
    echo "$ids"
    [[ $ids == "$2" ]]
}

# shows FILE FILTER: whether jq finds it true of the last message.
shows() {
    sed -n 's/^data: //p' "$1" | tail -n 1 | grep . | jq --exit-status "$2"
}
