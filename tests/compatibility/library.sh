#!/usr/bin/env bash
# The library still has a release's symbols, and the header its prototypes, numbers and layouts.
# Usage: library.sh FOLDER LIBRARY
folder=$1 library=$2
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

nm --dynamic --defined-only --format=just-symbols "$library" >exported
lost=$(grep --invert-match --line-regexp --fixed-strings --file exported "$folder/symbols.txt" || true)
[[ -z $lost ]] || die "the library has lost: $lost"
exits 0 cc -std=c11 -fsyntax-only -include "$ROOT/client/include/coffer.h" -x c "$folder/header.inc"
