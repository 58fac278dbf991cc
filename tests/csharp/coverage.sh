#!/usr/bin/env bash
# Each function and each field that the headers offer is used by the C# library, so one that is added is not missed.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
cd "$ROOT/client/csharp/Runtime"

# C# builds these values itself, and answers these questions from its copies.
UNUSED='coffer_all_of coffer_by_container coffer_by_serial coffer_by_slot coffer_chest coffer_count coffer_cursor
coffer_find_slot coffer_main coffer_make_ticket coffer_player coffer_slot coffer_tag destroy reserved'

offered=$(grep -oP 'extern \S+ \K\w+|^ +public (fixed )?\S+ @?\K\w+(?=[;[])' Generated/Native.g.cs | sort -u)
used=$(grep -rhoP --exclude=Native.g.cs '(\.|->)\K[a-z_]+\b|\b[a-z_]+(?= = )' . | sort -u)
exits 0 diff <(xargs -n 1 <<<"$UNUSED" | sort) <(comm -23 <(echo "$offered") <(echo "$used"))
