#!/usr/bin/env bash
# Unpacks the package into a new game, and plays the first example of docs/love.md with a real key.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

game=""
tidy() { [[ -z $game ]] || kill -KILL "$game" 2>/dev/null || true; }

mkdir -p game/lib
exits 0 env --chdir=game/lib cmake -E tar xf "$ROOT"/build/package/coffer-love-*.zip
exits 0 ls game/lib/coffer/LICENSE

serve --dev
exits 0 coffer add alice wood 3 --dev
awk '/^```/ { if (inside) exit; inside = 1; next } inside' "$ROOT/docs/love.md" |
    sed "s/127.0.0.1:7777/$ADDRESS/" >game/main.lua
cat >>game/main.lua <<'END'
io.stdout:setvbuf("line")
local drawn, draw = {}, love.graphics.print
function love.graphics.print(text, ...)
  if not drawn[text] then print("drew " .. text) end
  drawn[text] = true
  draw(text, ...)
end
END

start_screen 800x600
HOME=$WORK XDG_DATA_HOME=$WORK ALSOFT_DRIVERS=null love game >game.log 2>&1 &
game=$!
# Prints the log, for `await` to show if it gives up.
shows() { cat game.log && grep -qx "$1" game.log; }
await shows "drew Wood x3"
await xdotool search --name "^Untitled$" windowfocus --sync
xdotool key space
await shows "ok.3"
await shows "drew Plank x12"

kill "$game"
wait "$game" || die "the game failed: $(<game.log)"
game=""
exits 0 coffer run <(echo "expect saved alice count plank 12") --dev
end_server TERM
echo "love: the manual's example passed"
