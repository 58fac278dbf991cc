#!/usr/bin/env bash
# Sourced by the tests of the HTTP API.
# shellcheck source=tests/support/shell.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/shell.sh"

# serve_api [OPTION]...: as `serve`, and sets API, and TICKET to the game's. A restart keeps the port.
serve_api() {
    WEB=${WEB:-127.0.0.1:$(quiet_port)}
    serve --dev --web "$WEB" "$@"
    API=http://$WEB/v1
    TICKET=$(coffer ticket shop --role game --dev)
}

# send ROUTE [CURL_OPTION]...: prints the status and the content type. The body goes to ./said.
send() {
    curl --silent --show-error --noproxy '*' --globoff --path-as-is --output said \
        --write-out '%{http_code} %{content_type}' -H "Authorization: Bearer $TICKET" "${@:2}" "$API/$1"
}

# get STATUS ROUTE [CURL_OPTION]...: expects that status.
get() {
    local answer type=application/problem+json
    answer=$(send "${@:2}")
    (($1 != 200)) || type=application/json
    [[ $answer == "$1 $type" ]] || die "expected $1 from $2, and got $answer: $(<said)"
}

# post STATUS ROUTE BODY [CURL_OPTION]...
post() {
    get "$1" "$2" --data-binary "$3" "${@:4}"
}

# has FILTER: expects that jq finds it true of the last answer.
has() {
    jq --exit-status "$1" said >/dev/null || die "expected $1 of: $(<said)"
}

# refuses STATUS REASON ROUTE BODY [CURL_OPTION]...
refuses() {
    post "$1" "${@:3}"
    says "\"status\":$1,\"reason\":\"$2\""
}
