#!/usr/bin/env bash
# A game hosts a guest, is killed, and starts again. The guest loses nothing, and Linux's cofferd then
# finds the same in the save and in its copy.
# shellcheck source=tests/windows/common.sh
. "$(dirname "$0")/common.sh"
SAVE="Spielstände/保存 🎮/первый" COPY=Spielstände/αντίγραφο
guest=""

tidy() {
    [[ -z $guest ]] || kill -KILL "$guest"
}

host() {
    : >ticket
    wine "$BIN/host.exe" "$COFFER_SERVER" >ticket 2>"$WORK/server.log" &
    SERVER=$!
    await grep -q . ticket
}

count() {
    grep -cxE "> $1" guest.log || true
}

has_moved() {
    (($(count '(gave|took)') >= 20))
}

# as_game FOLDER STATEMENT...
as_game() {
    printf '%s\n' "${@:2}" >statements.coffer
    exits 0 coffer run statements.coffer --secret-file "$1/secret"
}

# As Notepad saves it.
mkdir каталог
printf '\xEF\xBB\xBF{"items": [\r\n{"key": "gold", "max_stack": 100000}]}\r\n' >каталог/предметы.JSON
export COFFER_SERVER
COFFER_SERVER=127.0.0.1:$(quiet_port)

host
as_game "$SAVE" "game chest @box 9 public" "game add @box gold 50000" "game add bob gold 50000"
: >guest.log
COFFER_TICKET=$(<ticket) wine "$BIN/sharer.exe" >guest.log &
guest=$!
await has_moved
end_server KILL
host
await grep -q '^> holds' guest.log
wait $guest
guest=""
touch stop
wait "$SERVER"
SERVER=""

given=$(($(count gave) - $(count took)))
(($(count "holds $((50000 - given))") == 1)) || die "it gave $given, but: $(tail -n 1 guest.log)"
for folder in "$SAVE" "$COPY"; do
    exits 0 cofferd audit --data "$folder"
    mv "$folder" data
    serve --catalog каталог
    as_game data "expect saved bob count gold $((50000 - given))" "expect saved @box count gold $((50000 + given))"
    end_server TERM
    rm -r data
done
echo "the guest was told of $(count '(gave|took)') moves, and both saves have them"
