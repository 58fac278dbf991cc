#!/usr/bin/env bash
# Plays every scenario on PostgreSQL, each in a schema of its own.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

find "$ROOT/tests/scenarios" -name '*.coffer' | sort | awk '{print "s" NR; print}' >list
awk 'NR % 2 {print "CREATE SCHEMA " $0 ";"}' list | psql --quiet "$TEST_DATABASE"
# shellcheck disable=SC2016 # the inner shell expands them
exits 0 xargs --arg-file list --delimiter '\n' -n 2 -P 3 \
    sh -c 'PGOPTIONS=-csearch_path=$0 coffer test --database "$TEST_DATABASE" "$1" >"$0.log" 2>&1 || { cat "$0.log"; false; }'
exits 0 psql "$TEST_DATABASE" --tuples-only --command "SELECT count(*) > 0 FROM s1.coffer_cell"
says t
