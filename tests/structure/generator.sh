#!/usr/bin/env bash
# The generator notices each of its files that is out of date, and mends it.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

cp -r "$ROOT"/{proto,shared,server,client} .
exits 0 coffer-generate --check .

for file in client/core/calls.c client/love/coffer/{schema,calls}.lua shared/rules/predicted.h \
    client/godot/addons/coffer/{wire/wire,calls/player_calls}.gd \
    server/features/items/requests.h proto/README.md; do
    sed -i 's/hotbar_swap/hotbar_swop/i' "$file"
    exits 1 coffer-generate --check .
    says_only "$file is out of date"
    exits 0 coffer-generate .
    says_only "wrote $file"
    exits 0 cmp "$file" "$ROOT/$file"
done

sed -i 's/generated: sections challenge /generated: sections /' proto/README.md
exits 1 coffer-generate --check .
says "add challenge to"
