#!/usr/bin/env bash
# Configuring again, as ./dev always does, touches nothing that is compiled. It does drop a header that is gone.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

compiled() { find build -name '*.[ch]' -o -name '*.def' -o -name '*.inc' | sort | xargs stat --format '%n %y'; }

exits 0 cmake -S "$ROOT" -B build -G Ninja
compiled >before
exits 0 grep base/require.h before
touch build/shared/headers/coffer_base/base/gone.h
exits 0 cmake build
exits 0 diff before <(compiled)
