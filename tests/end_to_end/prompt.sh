#!/usr/bin/env bash
# Two people at real terminals share a chest, craft, and come back by themselves after a kill.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

terminal() { tmux -S "$WORK/tmux" -f /dev/null -u "$@"; }
tidy() { terminal kill-server 2>/dev/null || true; }
screen_has() { terminal capture-pane -p -S - -t "$1" | tee /dev/stderr | grep -F -- "$2" >/dev/null; }
sees() { await screen_has "$1" "$2"; }
clear_screen() {
    terminal send-keys -R -t "$1"
    terminal clear-history -t "$1"
}
types() { terminal send-keys -t "$1" "${@:2}"; }

serve --dev
for name in alice bob; do
    terminal new-session -d -s $name -x 100 -y 50 "HOME='$WORK' coffer connect $name --dev; echo status \$?; cat"
    sees $name "$name>"
done

types alice "help" Enter
sees alice "game add OWNER ITEM COUNT"
types alice "game add alice wood 10" Enter "game chest @箱 9 public" Enter "open @箱" Enter
sees alice "cue: pickup"
sees alice "@箱 is open"
types bob "open @箱" Enter
sees bob "@箱 is open"

# News arrives above a half-typed line, which survives it.
types bob "craf" Tab "pl" Tab
sees bob "bob> craft planks"
types alice "move 0 @箱:4 3" Enter
sees bob "@箱: +3 wood (now 3)"
types bob Enter
sees bob "refused not_enough"
types bob "click @箱:4 shift" Enter
sees alice "@箱: -3 wood (now 0)"
types bob Up Up Enter
sees bob "+4 plank (now 4)"

end_server KILL
clear_screen alice
clear_screen bob
serve --dev
for name in alice bob; do
    sees $name "connected"
    never_says "cue:"
    types $name "show" Enter
done
sees alice "0 wood 7"
sees bob "0 wood 2"
sees bob "1 plank 4"

# At a terminal, a bad line spoils the batch or the key that it belongs to, and nothing after that.
types alice "game batch" Enter "game remove alice wood 1O" Enter "game add alice sword 1" Enter "game commit" Enter
types alice "game key two words" Enter "game add alice sword 1" Enter "game add alice ring 1" Enter
sees alice "+1 ring"
never_says "+1 sword"

# Completion goes on after a word of JSON, and knows the words of a choice.
types alice 'game add alice gold 1 data {"a": 1} ex' Tab
sees alice '{"a": 1} exact'
types alice C-u "game undo numbers 1 rest" Tab
sees alice "numbers 1 restoring"
types alice C-u

exits 0 coffer connect bob --dev <<<$'craft planks max\nexpect bob count plank 12'
says "+8 plank (now 12)"
sees bob "a newer login under this name took over"
sees bob "status 1"
types alice C-d
sees alice "status 0"

exits 1 coffer connect carol --dev <<<$'frames 30\ngame add carol ring 1\nclick 0 shift\nclik 0'
says 'did you mean "click"?'
says "cue: equip"
end_server TERM
