#!/usr/bin/env bash
# Follows docs/guide.md: saves its files, and runs its commands, on a free port.
# Usage: guide.sh BUILD_FOLDER COMPILER [SANITIZERS]
build=$1 compiler=$2 sanitizers=${3:-}
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# block LANGUAGE N: the Nth fenced block in that language.
block() {
    awk -v language="$1" -v wanted="$2" '
        /^```/ { inside = !inside; is_wanted = inside && substr($0, 4) == language && ++seen == wanted; next }
        is_wanted' "$ROOT/docs/guide.md"
}
follow() { eval "$(block sh "$1" | sed "s/127.0.0.1:7777/${ADDRESS:-127.0.0.1:0}/")"; }
cc() { "$compiler" -Wall -Wextra -Werror ${sanitizers:+"-fsanitize=$sanitizers"} "$@"; }
python3() { /usr/bin/python3 "$@"; } # the one that Debian's PyJWT is for

# The build is done, so only the installing is left.
printf '#!/bin/sh\nexec cmake --install "%s" --prefix "$%s"\n' "$build" 2 >dev
chmod +x dev
HOME=$WORK
exits 0 follow 1
[[ $(command -v cofferd) == "$WORK/.local/bin/cofferd" ]] || die "cofferd was not installed"

block json 1 >catalog.json
block python 1 >backend.py
block c 1 >world.c
block c 2 >player.c
follow 2 >server.log 2>&1
SERVER=$!
await grep -q "listening on" server.log
! grep -q warning server.log || die "the guide's catalog gets a warning"
ADDRESS=$(grep -oP 'listening on \K[0-9.:]+' server.log)

exits 0 follow 3
exits 0 follow 4
[[ $(<said) == "$(block text 1)" ]] || die "the player printed: $(<said)"

exits 0 follow 3
exits 0 follow 4
says "alice: [Iron Sword x1] [Wood x40] [ ] [ ]"
exits 1 ./player "$ADDRESS" "$(python3 backend.py bob)"
says_only "no right"
end_server TERM
