#!/usr/bin/env bash
# `coffer test` and `coffer run`: that expectations can fail, and what they print when they do.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
mkdir temporary
export TMPDIR=$WORK/temporary

SETTING=$'alice connect\nalice frames 30\ngame add alice wood 5\ngame chest @box 1 public'
while IFS='|' read -r line found; do
    printf '%s\n%s\n' "$SETTING" "$line" >wrong.coffer
    exits 1 coffer test wrong.coffer
    says "wrong.coffer:5: $line"
    says "$found"
done <<'END'
expect alice 0 wood 6|found:    wood 5
expect alice 0 empty|found:    wood 5
expect alice 50 empty|no such slot
expect alice equipment:haed empty|no such slot
expect alice @box:0 empty|that chest is not open
expect alice predicts 0 stone 5|expected: stone 5
expect alice count wood 4|found:    5
expect bob count wood 0|bob has not connected
expect alice craftable planks 4|found:    5
expect alice cues none|found:    pickup
expect alice changes none|added:wood:5
expect alice snapshots 1|found:    2
expect alice open @box|found:    closed
expect alice ended replaced|no end
expect saved @box 0 wood 1|found:    empty
expect supply wood 6|found:    5
alice click 50|refused no_such_slot
alice click 0 -> refused|found:    success
alice click 50 -> refused not_open|expected: refused not_open
alice craft planks max -> crafted 4|crafted 5
game add @box wood 100|leftover 1
game add alice wood 1 -> slot 1|slot 0
alice connect -> refused|found:    success
server start|the server is running
END

printf '%s\n' "$SETTING" "expect alice 1 wood 1" >wrong.coffer
exits 1 coffer test wrong.coffer
says "| 0 wood 5"

printf '%s\n' "$SETTING" "net alice cut" "alice click 0" >cut.coffer
exits 1 coffer test cut.coffer
says "alice is cut off"

mkdir -p suite/deeper
printf '\xef\xbb\xbf# saved on Windows\r\n\r\n\tçağrı connect \r\ngame add\tçağrı wood 5 #five\r\nexpect çağrı 0 wood 5' >suite/a.coffer
printf '%s\n' '"Sir <Bob>" connect' 'expect "Sir <Bob>" count wood 1' >"suite/deeper/b&c.coffer"
exits 1 coffer test suite --format tap
says "ok 1 - suite/a.coffer"
says "not ok 2 - suite/deeper/b&c.coffer"
says "1..2"
exits 1 coffer test suite --format junit
says 'tests="2" failures="1"'
cp said junit.xml
exits 0 xmllint --xpath 'string(//failure/@message)' junit.xml
says 'suite/deeper/b&c.coffer:2: expect "Sir <Bob>"'
exits 0 env COFFER_CATALOG=nowhere COFFER_SECRET_FILE=nowhere coffer test suite/a.coffer
exits 1 coffer test temporary
says "holds no .coffer files"

echo '{"items": [{"key": "gun", "size": [2, 1]}], "layouts": [{"key": "default",
  "containers": [{"key": "pocket", "slots": 1}, {"key": "main", "slots": 1}]}]}' >pocket.json
printf '%s\n' "catalog pocket.json" "alice connect" "game add alice gun 1" "alice turn pocket:0" \
  "game chest @box 1 public" "game show @box to alice" "alice open @box" "alice show" \
  "alice look pocket:0" >drawn.coffer
exits 0 coffer test drawn.coffer
says "  main:"
says "gun 1, turned"
[[ $(grep -c '^@box' said) == 1 ]] || die "a chest that is open and in sight was not drawn once"

printf '%s\n' "catalog missing.json" "alice connect" >lost.coffer
exits 1 coffer test lost.coffer
says "cannot read missing.json"
[[ -z $(ls temporary) ]] || die "a private server's folder was left behind"

serve --dev
printf '%s\n' "game add alice wood 5" "alice clik 0" "alice move 1" "server kill" >typos.coffer
exits 1 coffer run typos.coffer --dev
says 'typos.coffer:2: did not expect "clik" after "alice"; did you mean "click"?'
says "typos.coffer:3: the statement ends early"
says "typos.coffer:4: server works only in"
printf '%s\n' "expect supply wood 0" "game add alice wood 5 &" >once.coffer
exits 0 coffer run once.coffer --dev
exits 1 coffer run once.coffer --dev
says "found:    5"
end_server TERM
