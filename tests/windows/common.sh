# shellcheck shell=bash
# Sourced by the tests of this folder, after build_windows has set Wine up. Each works in a folder
# whose name is not ASCII.
# shellcheck source=tests/support/shell.sh
. "$(dirname "$0")/../support/shell.sh"
export BIN=$ROOT/build/windows/bin
# Nothing here needs Wine's device drivers, which now and then crash as they start, and say so in
# the output of whichever program came first.
export WINEDLLOVERRIDES="$WINEDLLOVERRIDES;winedevice.exe=d"

mkdir "Jürgen 玩家"
cd "Jürgen 玩家" || exit
