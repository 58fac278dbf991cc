#!/usr/bin/env bash
# The tests that are one program each. None may write to the folder for temporary files.
# shellcheck source=tests/windows/common.sh
. "$(dirname "$0")/common.sh"

temporary=$(wine cmd /c 'echo %TEMP%' | tr -d '\r' | xargs -d '\n' winepath --unix)
touch --no-create -d @0 "$temporary"
for test in crypto vectors clock files socket process embedded_calls; do
    mkdir "$test"
    (cd "$test" && timeout 120 wine "$BIN/${test}_test.exe") || die "$test has failed"
done
(($(stat -c %Y "$temporary") == 0)) || die "something wrote to $temporary"
