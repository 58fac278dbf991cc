#!/usr/bin/env bash
# Commits the theft and the sale that docs/ledger.md tells of. Its commands must then print what it shows.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# replay_example HEADING: runs the commands of that section's transcript, and compares.
replay_example() {
    # shellcheck disable=SC2016 # Markdown's fences
    sed -n "/^## $1/,/^## /p" "$ROOT/docs/ledger.md" | sed -n '/^```console/,/^```$/{/^```/!p}' >manual
    grep '^\$ ' manual | while read -r -a words; do
        echo "${words[*]}"
        "${words[@]:1}" 2>&1 || true
    done | sed -E 's/[0-9-]{10} [0-9:]{8}/2026-12-26 09:00:00/' >printed
    exits 0 diff manual printed
}

serve --dev
export COFFER_DEV=1
cat >theft.txt <<'END'
game chest @vault 9 public
game chest @stash 9 public
game add @vault gold 500
game add @vault sword 1
mallory connect
mallory open @vault
mallory takeall @vault
mallory open @stash
mallory move 0 @stash:0 200
END
exits 0 coffer run theft.txt

replay_example "Finding a theft, and undoing it"

exits 0 coffer history item gold by mallory --json
[[ $(jq -cs 'map(.moves[0] | [.from, .to, .count])' said) == \
    '[[{"chest":"vault"},{"player":"mallory"},500],[{"player":"mallory"},{"chest":"stash"},200]]' ]] || die "$(<said)"
exits 0 coffer history until 2020-01-01T00:00:00Z --json
[[ ! -s said ]] || die "expected no lines: $(<said)"
exits 0 coffer history numbers 3
says "take_all, undone by 5"
exits 0 coffer supply gold --json
says_only '{"item":"gold","exist":500,"made":{"add":500},"destroyed":{}}'
exits 2 coffer history since yesterday
says_only "is no time"
exits 2 coffer undo of
exits 1 coffer undo by game apply 1
says "look at the plan again"

exits 0 cofferd audit --data data
says_only "owners: 3, records: 5, differences: 0"
exits 0 cofferd backup backup.db --data data
exits 0 cofferd audit --data backup.db
says_only "records: 5"
exits 1 cofferd audit --data nowhere
says_only "there is no database"

end_server TERM
rm -r data
serve --dev
cat >sale.txt <<'END'
ann connect
game add ann sword 1
game data ann 0 {"name": "Dawn"}
game allow shop smith ann
ann sell smith 0 1
END
exits 0 coffer run sale.txt
exits 1 coffer undo numbers 3
says "(cannot_undo)"
says "add: restoring"
replay_example "The life of one item"
exits 0 coffer supply sword
says "restore 1"
