# shellcheck shell=bash
# A client of each kit in SHARERS moves gold in and out of one chest, while cofferd is killed. What
# each was told must be just what happened.
#
# `run_sharer_KIT` gets COFFER_SERVER, COFFER_SOCKET and COFFER_TICKET. With one request at a time, it
# keeps `box` open, and moves one unit from its main:0 to the chest's, and every third time back.
# It prints `> ready` at each connection, and `> gave`, `> took` or `> refused REASON` for each move.
# After 30 moves on its second connection it prints `> holds N`, with its main:0, and exits.
# shellcheck source=tests/support/shell.sh
. tests/support/shell.sh

GOLD_EACH=200000
sharers=()

tidy() {
    kill "${sharers[@]}" 2>/dev/null || true
}

count() {
    grep -cxE "> $2.?" "$1.log" || true # a line of Windows ends in CR
}

has_moved() {
    (($(count "$1" '(gave|took)') >= 20)) || { tail -n 5 "$1.log" && false; }
}

has_finished() {
    grep -q '^> holds' "$1.log" || { tail -n 5 "$1.log" && false; }
}

# as_game STATEMENT...
as_game() {
    printf '%s\n' "$@" >statements.coffer
    exits 0 coffer run statements.coffer --dev
}

web=127.0.0.1:$(quiet_port)
serve --dev --web "$web"
# shellcheck disable=SC2153 # tests/kits/together.sh sets it
as_game "game chest @box 9 public" "game add @box gold $GOLD_EACH" "${SHARERS[@]/*/game add & gold $GOLD_EACH}"

for kit in "${SHARERS[@]}"; do
    ticket=$(coffer ticket "$kit" --dev)
    (cd "$ROOT" && COFFER_SOCKET=ws://$web/v1/socket COFFER_TICKET=$ticket "run_sharer_$kit") >"$kit.log" 2>&1 &
    sharers+=($!)
done
for kit in "${SHARERS[@]}"; do
    await has_moved "$kit"
done
end_server KILL
serve --dev --web "$web"

in_chest=$GOLD_EACH
for i in "${!SHARERS[@]}"; do
    kit=${SHARERS[i]}
    await has_finished "$kit"
    wait "${sharers[i]}" || die "$kit has failed: $(tail -n 5 "$kit.log")"
    given=$(($(count "$kit" gave) - $(count "$kit" took)))
    in_chest=$((in_chest + given))
    (($(count "$kit" "holds $((GOLD_EACH - given))") == 1)) || die "$kit gave $given, but: $(tail -n 1 "$kit.log")"
    # The kill closes the chest, so a move that is sent again finds it shut.
    (($(count "$kit" 'refused .*') == $(count "$kit" 'refused not_open'))) || die "$(grep refused "$kit.log")"
    as_game "expect saved $kit count gold $((GOLD_EACH - given))"
    echo "together: $kit was told of $(count "$kit" '(gave|took)') moves"
done
as_game "expect saved @box count gold $in_chest" "expect supply gold $((GOLD_EACH * (${#SHARERS[@]} + 1)))"
end_server TERM
exits 0 cofferd audit --data data
echo "together: nothing was lost or doubled"
