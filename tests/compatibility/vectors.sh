#!/usr/bin/env bash
# The sections' examples only grow, since saved answers and events are sections too: each still
# starts with what a release had. Usage: vectors.sh FOLDER
folder=$1
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

while read -r sum bytes file; do
    [[ $(head -c "$bytes" "$ROOT/$file" | sha256sum) == "$sum  -" ]] || die "$file has changed"
done <"$folder/vectors.sha256"
