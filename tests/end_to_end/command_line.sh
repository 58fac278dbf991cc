#!/usr/bin/env bash
# Usage, exit statuses, and the one clear line for each thing that can be wrong at the start.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

for program in cofferd coffer; do
    exits 0 $program --version
    says "$program 0."
    exits 2 $program
    exits 0 $program --help
    # The man page knows every command and option.
    sed 's/\\-/-/g' "$ROOT/docs/man/$program.1" >page
    while read -r word; do
        grep -qE -- "^\.BI? \"?$word\b" page || die "$program.1 lacks $word"
    done < <(grep -oP '^  \K[-a-z]+' said)
done
exits 2 cofferd serv
says_only 'did you mean "serve"?'
exits 2 cofferd serve --rate-limit -1
says_only "--rate-limit must be a whole number"
exits 2 cofferd serve --secret=hunter2 --secrt=hunter2
never_says hunter2
exits 2 cofferd serve --rate 5
says_only "unknown option --rate"
exits 2 coffer connect alice --ticket hunter2 -dev
says_only "unknown option -d"
never_says hunter2
exits 2 cofferd serve --dev --listen 0.0.0.0:0
says_only "only on loopback"
exits 2 cofferd serve --dev --secret-file x
exits 2 env COFFER_DEV=perhaps cofferd serve
exits 2 coffer connect alice
says_only "give --dev or --secret-file"

echo '{"items": [{"key": "a", "max_stak": 2}, {"key": "a"}]}' >bad.json
exits 1 cofferd check bad.json
says 'bad.json: items[0] "a": unknown field "max_stak"'
says "2 faults"
exits 1 cofferd serve --catalog bad.json --dev --listen 127.0.0.1:0 --data untouched
[[ ! -e untouched ]] || die "a bad catalog touched the data"
exits 1 cofferd check missing.json
says "cannot read missing.json"

mkdir -p folder/weapons folder/.git
echo '{"equip": "weapon"}' >folder/weapons/12_iron_sword.json
echo '{"recipes": [{"key": "r", "inputs": {"iron_sword": 2}, "outputs": {"iron_sword": 1}}]}' >folder/a.json
echo 'not JSON' | tee folder/notes.txt >folder/.git/x.json
cp "$ROOT/server/sample/catalog.schema.json" folder
echo '{"items": []} // none' >folder/armour.jsonc
exits 0 cofferd check folder
says "folder/armour.jsonc is skipped"
says "1 item, 1 recipe"

touch file
exits 1 cofferd serve --dev --listen 127.0.0.1:0 --data file/data
says_only "cannot make the folder file/data"

COFFER_LOG_LEVEL=verbose serve --rate-limit 0
[[ $(stat -c %a data/secret) == 600 ]] || die "others can read the secret"
exits 1 cofferd serve --dev --listen "$ADDRESS" --data other
says_only "cannot listen on $ADDRESS"
exits 1 cofferd serve --listen 127.0.0.1:0 --data data
says_only "another cofferd is using it"

exits 1 coffer connect alice --dev </dev/null
says_only "not signed with the server's secret"
exits 1 coffer connect alice --ticket "$(coffer ticket alice --secret-file data/secret --expires-in 0)" </dev/null
says_only "the ticket has expired"
exits 1 coffer connect alice --ticket nonsense </dev/null
says_only "bad_ticket"

printf '\xef\xbb\xbf  %s\r\n\r\n' "$(<data/secret)" >saved-on-windows
ticket=$(coffer ticket alice --secret-file saved-on-windows)
exits 1 coffer connect alice --ticket "$ticket" <<<"add alice wood 1"
says "not_allowed"
# A backend may pass on any name that a player chose.
claims_of() { coffer ticket "$@" --dev | jq -Rr 'split(".")[1] | @base64d'; }
exits 0 claims_of game
says '"role":"player"'
exits 0 claims_of world --role game
says '"role":"game"'
exits 0 cat server.log
says "alice was refused with not_allowed: add("
never_says "$(<data/secret)"
never_says "${ticket##*.}"

end_server TERM
exits 1 coffer connect alice --dev </dev/null
says_only "no server answered"
serve
exits 0 coffer connect alice --ticket "$ticket" </dev/null
end_server INT
