#!/usr/bin/env bash
# The library shows only its header's calls, and needs neither PostgreSQL nor the HTTP stack.
# shellcheck source=tests/support/shell.sh
. "$(dirname "$0")/../support/shell.sh"
shared=$1 static=$2

grep -oP '^COFFER_API .*?\K\bcoffer_server_\w+(?=\()' "$ROOT/server/embedded/include/coffer_server.h" | sort >declared
grep -qx coffer_server_start declared
nm -D --defined-only "$shared" | awk '{print $3}' | sort | diff declared -
nm -g --defined-only "$static" | awk '$2 == "T" {print $3}' | sort | diff declared -

exits 0 readelf -d "$shared"
says libsqlite3
for unwanted in libpq libssl http_parser wslay libcoffer.so; do
    never_says $unwanted
done

# Each of these would change the whole process, or print behind the log's back.
exits 0 nm -D --undefined-only "$shared"
says " uv_loop_init"
for unwanted in signal sigaction uv_signal_start umask chdir setrlimit setenv setlocale exit \
    enet_initialize_with_callbacks; do
    ! grep -qE " $unwanted(@|$)" said || die "it calls $unwanted"
done
