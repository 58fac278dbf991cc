# shellcheck shell=bash
# Sourced by the tests of this folder, after build_windows has set Wine up. Each works in a folder
# whose name is not ASCII.
# shellcheck source=tests/support/shell.sh
. "$(dirname "$0")/../support/shell.sh"
export BIN=$ROOT/build/windows/bin

mkdir "Jürgen 玩家"
cd "Jürgen 玩家" || exit
