#!/usr/bin/env bash
# After a restore, no number is given out a second time, and nothing of the lost time stands.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/common.sh"

# use_numbers PLAYER [WORLD]: makes a serial, a pile, a record and an event, and notes their numbers.
use_numbers() {
    exits 0 coffer add "$1" sword 1
    coffer show "$1" --json | jq -r '"serial \(.containers[].stacks[].serial)"' >>numbers
    coffer history of "$1" --json | jq -r '"record \(.number)"' >>numbers
    exits 0 coffer connect game <<<$'listen world\nnote '"$1"$'\npile wood 1\nchests pile.'
    echo "$(grep -oP 'pile\.\d+' said | sort -V | tail -n 1) in ${2:-main}" >>numbers
    echo "$(grep -oP "^event \d+(?=.*$1)" said) in ${2:-main}" >>numbers
}

start
connect_game
tell "chest @box 1" "allow @box alice tied" "allow @box bob" "add alice potion 35" "listen world"
potions() { printf 'alice connect\n' && for _ in $(seq "$1"); do echo "game note potion" && echo "game remove alice potion 1"; done; }
potions 10 | play
exits 0 cofferd backup backup.db "${STORE[@]}"
exits 0 cofferd audit --data backup.db
[[ -z ${TEST_DATABASE:-} ]] || exits 0 pg_dump --file dump.sql "$TEST_DATABASE"
potions 20 | play
use_numbers first
exits 1 cofferd restore backup.db "${STORE[@]}"
kill -KILL "$GAME"
exec 3>&-
end_server TERM

exits 0 cofferd restore backup.db "${STORE[@]}"
says "is kept in"
start
potions 25 | play
play <<'END'
game replay world 30 -> refused events_gone
game replay world 11 -> refused events_gone
game confirm world 30 -> refused out_of_range
game replay world 10
expect listed rights @box bob
expect saved alice count potion 0
END
use_numbers second
end_server TERM

forget_everything
exits 0 cofferd restore backup.db "${STORE[@]}"
start
use_numbers third
end_server TERM

# On a machine whose clock is years behind.
set_clock server $((-1000 * DAY))
for name in fourth fifth; do
    forget_everything
    exits 0 env LD_PRELOAD="$ODD_MACHINE" FALSE_CLOCK="$WORK/server.clock" cofferd restore backup.db "${STORE[@]}"
    rm server.clock
    start
    use_numbers $name
    end_server TERM
    set_clock server $((-1000 * DAY))
done
rm server.clock

# Put back by other means.
forget_everything
if [[ ${TEST_DATABASE:-} ]]; then
    exits 1 cofferd restore backup.db --data data
    says "restore it with --database"
    exits 0 psql --set ON_ERROR_STOP=1 --file dump.sql "$TEST_DATABASE"
else
    mkdir data
    cp backup.db data/coffer.db
fi
exits 2 cofferd restore "${STORE[@]}"
exits 0 cofferd restore --in-place "${STORE[@]}"
start
play <<<$'expect listed rights @box bob\nexpect saved alice count potion 25'
use_numbers sixth
end_server TERM
exits 0 cofferd audit "${STORE[@]}"

wanted=24
if [[ ${TEST_DATABASE:-} ]]; then
    # A world that is younger than the backup.
    for name in seventh eighth; do
        start --world south
        use_numbers $name south
        end_server TERM
        exits 0 cofferd restore backup.db "${STORE[@]}"
    done
    wanted=32
fi

[[ $(sort -u numbers | wc -l) == "$wanted" ]] || die "a number was given twice: $(<numbers)"
