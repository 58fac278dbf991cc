#!/usr/bin/env bash
# Runs a test program in a folder of its own. It must leave alone the places where libraries put
# temporary files, and print nothing on standard error.
# shellcheck source=tests/support/shell.sh
. "$(dirname "$0")/../support/shell.sh"

mkdir elsewhere saves locales
localedef -i de_DE -f ISO-8859-1 locales/de_DE
export LOCPATH=$WORK/locales
touch -d @0 elsewhere
temporary=$WORK/elsewhere
[[ ${SANITIZERS:-} != thread ]] || temporary=$WORK # TSan itself makes a file there as it starts
(cd saves && HOME=$WORK/elsewhere TMPDIR=$temporary SQLITE_TMPDIR=$WORK/elsewhere "$1") 2>errors | cat ||
    die "$(<errors)"
[[ ! -s errors ]] || die "$(<errors)"
(($(stat -c %Y elsewhere) == 0)) || die "it wrote outside its folders"
