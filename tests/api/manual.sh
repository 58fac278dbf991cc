#!/usr/bin/env bash
# Runs each command of docs/http.md, and expects what the page shows.
# shellcheck source=tests/api/common.sh
source "$(dirname "$0")/common.sh"

# Writes N.command and N.output for each command of the page's console blocks.
awk '
    /^```/ { inside = $0 == "```console"; next }
    !inside { next }
    goes_on || sub(/^\$ /, "") {
        if (!goes_on) printf "" >(++count ".output")
        print >(count ".command")
        goes_on = /[\\[,]$/
        next
    }
    { print >(count ".output") }' "$ROOT/docs/http.md"

serve_api --catalog "$ROOT/server/sample/catalog.json"
export no_proxy='*'
for ((count = 1; ; count++)); do
    [[ -e $count.command ]] || break
    eval "$(sed "s/127.0.0.1:7779/$WEB/" $count.command)" >said
    cmp -s said $count.output || die "$(<$count.command) printed: $(<said)"
done
((count > 10)) || die "the page has only $count commands"
end_server TERM
