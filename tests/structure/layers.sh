#!/usr/bin/env bash
# Calls run one way, and ENet stays in its folder. The argument is the build folder.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
BUILD=$1

# compiles_in FILE HEADER: whether the header can be included with the flags of that source file.
compiles_in() {
    local flags
    mapfile -t flags < <(jq -r --arg file "$ROOT/$1" 'map(select(.file == $file))[0].command | split(" ")[]' \
        "$BUILD/compile_commands.json" | grep -E '^(-I|-isystem|/usr/include)')
    cc -E "${flags[@]}" -x c - <<<"#include \"$2\"" >/dev/null
}

layers=(common/context documents/cache transaction/transaction access/access sessions/login
    replication/publish dispatch/engine)
for i in "${!layers[@]}"; do
    for j in "${!layers[@]}"; do
        exits $((j > i)) compiles_in "server/engine/${layers[i]}.c" "${layers[j]}.h"
    done
done
exits 1 compiles_in server/engine/dispatch/engine.c ground/piles.h
exits 0 compiles_in server/features/items/items.c ground/piles.h
exits 1 compiles_in server/features/ground/ground.c items/requests.h
exits 1 compiles_in client/core/client.c rules/bulk_move.h

cd "$ROOT"
exits 0 grep -rlE --include='*.[ch]' 'enet_|ENet[A-Z]|<enet/' proto shared server client
! grep -v '^shared/net/' "$WORK/said" || die "these use ENet outside shared/net"

# Only cofferd may stand in for the C library.
for program in "$BUILD/bin/coffer" "$BUILD/client/libcoffer.so"; do
    exits 0 nm --defined-only "$program"
    ! grep -E ' [Tt] (send|recv)msg$' "$WORK/said" || die "$program replaces these"
done
