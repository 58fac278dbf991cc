#!/usr/bin/env bash
# A renamed or missing item is noticed, counted and repaired, and a repair keeps what made a stack special.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/common.sh"
export COFFER_CATALOG=catalog.json

# catalog ITEM: writes the catalog, with that entry for the potion.
catalog() {
    cat >catalog.json <<END
{"items": [$1, {"key": "sword", "tags": {"wear": 50}}, {"key": "arrow", "max_stack": 64, "merges_tags": true}]}
END
}
GONE='"helth_potion" is not in the catalog, but 12 are held'

catalog '{"key": "helth_potion", "max_stack": 9}'
start
play <<'END'
game add ann helth_potion 10
game add bob helth_potion 3
game remove bob helth_potion 1
game add ann sword 1 data "Dusk"
END
exits 0 cofferd backup backup.db "${STORE[@]}"

# Without "was", the check, the reload and the start all warn.
catalog '{"key": "health_potion", "max_stack": 9}'
exits 0 cofferd check catalog.json "${STORE[@]}"
says "$GONE"
exits 0 coffer reload
says "$GONE"
end_server TERM
start
logged "$GONE"
exits 1 cofferd check catalog.json --data nowhere
says "there is no database"

catalog '{"key": "health_potion", "was": ["helth_potion"], "max_stack": 9}'
exits 0 cofferd check catalog.json "${STORE[@]}"
never_says warning
exits 0 coffer reload
never_says warning
play <<'END'
game remove ann health_potion 2
game data ann 2 {"name": "Dawn", "speed": -0.25}
game bind ann 2
game add ann sword 1 {luck=3,wear=9} data [1]
game add ann arrow 20 {flame=5}
game add ann arrow 7
expect supply health_potion 10
expect supply health_potion by add:+13 remove:-3
END
end_server TERM
exits 0 cofferd audit "${STORE[@]}"

# The world remembers the renaming, and the records know what the backup does not.
catalog '{"key": "health_potion", "max_stack": 9}'
exits 0 cofferd check catalog.json "${STORE[@]}"
never_says warning
damage player/ann
repair --from backup.db --catalog catalog.json
play_once <<'END'
expect saved ann count health_potion 8
expect saved bob 0 health_potion 2
expect saved ann 2 data {"name": "Dawn", "speed": -0.25}
expect saved ann 2 bound ann
expect saved ann 1 sword 1 {luck=3,wear=9}
expect saved ann 1 data [1]
expect saved ann 3 arrow 20 {flame=5}
expect saved ann 4 arrow 7
END
