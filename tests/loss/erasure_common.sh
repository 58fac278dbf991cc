#!/usr/bin/env bash
# Sourced by the tests of erasure.
# shellcheck source=tests/loss/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
export COFFER_CATALOG=$ROOT/tests/scenarios/catalogs/losses.json

# live_bytes: the database's files, or all its live rows.
live_bytes() {
    if [[ ${TEST_DATABASE:-} ]]; then
        PGOPTIONS="-c bytea_output=escape" pg_dump --data-only --table 'coffer_*' \
            --exclude-table 'coffer_replaced_*' "$TEST_DATABASE"
    else
        cat data/coffer.db*
    fi
}

is_kept() { live_bytes | grep --text --fixed-strings -- "$1" >/dev/null; }

# expect_kept TEXT... and expect_gone TEXT...
expect_kept() {
    local text
    for text; do
        is_kept "$text" || die "$text is not in the store"
    done
}

expect_gone() {
    local text
    for text; do
        ! is_kept "$text" || die "$text is still in the store: $(live_bytes | grep -aoP ".{0,40}$text.{0,20}" | cat -v)"
    done
}

await_clean_up() { await has_metric "coffer_pending_erasures 0"; }

# Leaves the name in every kind of document. Record 1 is hers, and so is event 1.
play_her_life() {
    play <<'END'
game listen shop
game key gift
game add rosalind gold 700
game add rosalind bow 1
game bind rosalind 1
rosalind connect
ben connect
game chest @vault 9
game allow @vault rosalind
game allow flag mail rosalind
game show rosalind to ben
ben crash
rosalind drop 0 5
rosalind mail ben 0 100 saying herwords
game mail rosalind stone 3
rosalind open @vault
rosalind move 0 @vault:0 40
game key taken-back
game undo by rosalind of @vault apply 1
game chest @stash 9
game assign @stash rosalind
game add @stash crown 1
game bind @stash 0
game chest @guild 9
game add @guild stone 1
game allow @guild rosalind only withdraw quota 5 per 3600
rosalind open @guild
rosalind takeall @guild
game revoke @guild rosalind
game allow @stash rosalind in main
game chest @attic 9
game assign @attic rosalind
game set rosalind 4 trap 1
game bind rosalind 4
game transfer rosalind @attic from 4
rosalind crash
END
}
