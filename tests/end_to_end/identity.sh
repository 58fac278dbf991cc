#!/usr/bin/env bash
# A named sword goes through many hands, a sale, a kill and a restore, and is the same in every
# byte. The commands and the prompt show it without passing its control characters on.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

catalog=$ROOT/tests/scenarios/catalogs/identity/loot.json
serve --dev --catalog "$catalog"
export COFFER_DEV=1

# Spacing, spellings and characters that any rewriting would lose.
controls=$'\x7f\xc2\x9b'
data=$'{"name":\t"Dawn ☀ \\u001b'$controls$'",\r\n "id": 18446744073709551615, "affixes": '
data+='[{"fire": 12}, {"ice": -3}, {"speed": -0.250}, {"luck": 1E2}, {"leech": 0.5},'
data+=' {"of": "the \"Bear\" \/"}, {"crit": 7}, {"reach": 2}, {"curse": null}]}'

is_safe_to_show() {
    ! LC_ALL=C grep -q $'[\x01-\x09\x0b-\x1f\x7f]\\|\xc2\x9b' said || die "a control character: $(<said)"
}

exits 0 coffer connect game <<'END'
listen main
ann connect
add ann ingot 2
ann craft sword
tag ann 0 gems 2
END
says "ann crafted sword 1: sword \$1"
exits 0 coffer data ann 0 "$data"
coffer export ann >before
[[ $(<before) == *"$data"* ]] || die "the export has other bytes: $(<before)"
serial=$(coffer show ann --json | jq '.containers[0].stacks[0].serial')

exits 0 coffer connect ann <<'END'
look 0
bob connect
carl connect
game allow flag mail bob
game allow shop smith carl
trade bob
bob trade ann
offer 0 1
accept
bob accept
bob mail carl 0
carl letters
carl claim 1
carl sell smith 0 1
END
is_safe_to_show
says '{"curse": null}]}'
says '0 sword 1 {gems=2,wear=50} (data)'
says 'from you: sword 1 {gems=2,wear=50} (data {"name": "Dawn ☀ \u001b\u007f\u009b"'
says '1 from bob: sword 1 {gems=2,wear=50} (data {"name"'

end_server KILL
serve --dev --catalog "$catalog"
exits 0 coffer history serial "$serial"
is_safe_to_show
never_says curse
exits 0 coffer history serial "\$$serial" --json
is_safe_to_show
says 18446744073709551615
[[ $(jq -rs 'map(.cause) | join(" ")' said) == "craft retag set_data trade_accept mail claim sell" ]] || die "$(<said)"
jq -es --argjson data "$data" 'map(.moves[] | select(.item == "sword")) | last | .data == $data' said >/dev/null ||
    die "other data: $(<said)"
exits 0 coffer undo restoring numbers "$(jq -s 'last.number' said)" apply 1
coffer export carl >after
exits 0 cmp before after
exits 0 coffer show carl --json
says "\"serial\":$serial,"

exits 0 coffer connect dora --ticket "$(coffer ticket dora --account acct-7)" <<'END'
game add dora medal 2
describe medal
describe sword
END
says "dora, of account acct-7"
says "medal 2 (bound)"
says "binds when it is picked up"
says "starts with wear=50, of at most 50"
exits 0 coffer connect erin --account acct-8 <<'END'
game add erin medal 1
game add erin sword 1 {wear=5}
look 0
game allow shop smith erin
shop smith
END
says "medal 1, bound to acct-8"
says "yours in slot 1 is worn, and fetches gold 4"
exits 0 coffer unbind erin 0
exits 0 coffer history of erin item medal
says "1 medal changed at erin; was: bound to acct-8"
exits 0 coffer history of erin item medal --json
says '"was":{"serial":0,"bound_to":"acct-8"}'

exits 1 coffer bind erin 0 dora
says not_accepted
exits 0 coffer add erin arrow 2 '{fire=1}' data '{"a": "b c"}' exact
exits 0 coffer show erin --json
says '"tags":{"fire":1},"data":{"a": "b c"}'

# An undo that is done tells of the sword as it is, which the chosen record cannot know.
exits 0 coffer connect game <<'END'
add fay sword 1
lower fay 0 wear 45
raise fay 0 wear 4
lower fay 0 wear 3
END
exits 0 coffer history of fay --json
exits 0 coffer undo numbers "$(jq -s 'last.number' said)" apply 1
says "({wear=2}); was: {wear=6}"

# At the prompt, a line may leave out its actor, or start with one who has a verb's name.
exits 0 coffer connect game <<'END'
data connect
add data trophy 1
data data 0 {"a": "b  c"}
expect data 0 data {"a": "b  c"}
data discard 0
END
exits 1 coffer connect erin <<<'expect erin 1 data {"a": 1}'
says "found:    data none"
exits 1 coffer connect erin <<<'expect erin 1 bound erin'
says "found:    unbound"
exits 1 coffer connect erin <<<'expect erin 5 data none'
says "expected: a stack"
exits 1 coffer connect erin <<<'expect erin 1 data {"a": }'
says "is not JSON"
exits 1 coffer connect game <<<"data erin 1 \"$(printf '%04095d' 0)\""
says "out_of_range"
exits 0 coffer connect game <<<"data erin 1 \"$(printf '%04094d' 0)\""
exits 2 coffer history restoring
says "only undo takes restoring"

exits 0 cofferd audit --data data
end_server TERM
