#!/usr/bin/env bash
# The coffer program with the tickets of support and of a viewer, and no secret.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

serve --dev
exits 0 coffer add ann gold 1 --dev
support=$(coffer ticket sam --role support --dev)
viewer=$(coffer ticket vic --role viewer --dev)
export COFFER_TICKET=$support

# The manual's example prints what it shows.
# shellcheck disable=SC2016 # Markdown's fences
sed -n '/^## Roles/,/^## /p' "$ROOT/docs/game.md" | sed -n '/^```console/,/^```$/{/^```/!p}' | grep -v '^\$ export' >manual
grep '^\$ ' manual | while read -r line; do
    echo "$line"
    xargs env <<<"${line#\$ }" 2>&1 || true
done | sed -E 's/[0-9-]{10} [0-9:]{8}/2026-12-26 09:00:00/' >printed
exits 0 diff manual printed

# causes CHOICE...: of the records that a viewer finds.
causes() { coffer history "$@" --json --ticket "$viewer" | jq -r .cause | xargs; }
[[ $(causes of ann) == "add add kick" && $(causes by sam) == "add kick" && $(causes since 1h) == "add add kick" ]] ||
    die "the kick is not found"
[[ $(causes of ann item gold) == "add" && -z $(causes of @ann)$(causes of bob by sam) ]] ||
    die "the kick is found where it does not belong"
coffer history --json | jq --compact-output '[.by, .by_game, .by_support, .why, .about]' >found
exits 0 diff found - <<'END'
["game",true,false,"",null]
["sam",true,true,"lost in a crash",null]
["sam",true,true,"cheating",{"player":"ann"}]
END

exits 0 coffer undo by sam
exits 1 coffer undo by sam apply 2
says why_missing
exits 0 coffer undo by sam apply 2 --why "wrong player"
says "1 sword #1 destroyed from ann"
[[ $(coffer history by sam --json | jq .undone_by | xargs) == "4 0 0" ]] || die "the kick counts as undone"
exits 1 coffer add ann gold 1 --why $'two\nlines'
says "why must be UTF-8 without control characters"
exits 1 coffer add ann gold 1 --why greed --ticket "$viewer"
says not_allowed

exits 0 coffer connect sam <<<$'why "at the prompt"\nadd ann gold 2\nhistory by sam\nexpect saved ann count gold 3'
says "why: at the prompt"
exits 2 coffer connect sam --role viewer
unset COFFER_TICKET
exits 1 coffer connect vic --role viewer --dev <<<$'show ann\nkick ann'
says gold
says not_allowed
grep -q "vic logged in as a viewer" server.log || die "the log has no role"
exits 2 coffer ticket sam --role admin --dev
end_server TERM
