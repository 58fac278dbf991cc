#!/usr/bin/env bash
# Queues, furnaces, ages and used quota after a restore and a repair, and a queue that changes worlds.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/common.sh"
export COFFER_CATALOG=$WORK/catalog.json
cat >catalog.json <<'END'
{
  "items": [{"key": "ore", "max_stack": 64}, {"key": "ingot", "max_stack": 64}, {"key": "nail", "max_stack": 64},
            {"key": "meat", "max_stack": 20, "spoils_after": 9000}],
  "recipes": [{"key": "smelt", "inputs": {"ore": 1}, "outputs": {"ingot": 1}, "seconds": 9000},
              {"key": "tap", "inputs": {"ore": 1}, "outputs": {"nail": 1}, "seconds": 1}],
  "chest_layouts": [{"key": "furnace", "auto_craft": ["smelt"], "containers": [
    {"key": "input", "slots": 2}, {"key": "output", "slots": 1, "take_only": true}]}]
}
END

meat_spoils_at() { coffer export ann | jq --exit-status '.slots[] | select(.item == "meat") | .spoils_at_ms'; }

start
play <<'END'
game ensure @oven furnace
game add @oven ore 20
game add ann meat 1
game allow @oven ann only withdraw quota 8 per 9000
ann connect
ann open @oven
ann move @oven:input:0 1 5
ann craft smelt 3
ann show
ann recipes
END
says "held for a craft: ore 3"
says "order 1: smelt 3, 9000 s each"
says "makes ingot 1, in 9000 s (enough for 2)"
spoils_at=$(meat_spoils_at)
exits 0 cofferd backup backup.db "${STORE[@]}"
play <<<$'ann connect\nann cancel order 1\nann open @oven\nann takeall @oven'
end_server TERM

# A restore goes back to all of it.
exits 0 cofferd restore backup.db "${STORE[@]}"
start
play <<'END'
ann connect
ann open @oven
expect ann order 1 smelt 3
expect ann order 1 smelt 1 in @oven
expect ann quota @oven input 3
ann cancel order 1
END
(($(meat_spoils_at) == spoils_at)) || die "a restore has changed an age"
end_server TERM

# A repair does not take up an order that has been cancelled since the backup.
damage player/ann
damage chest/oven
repair --from backup.db
start
play <<'END'
ann connect
expect ann orders 0
expect ann count ore 5
game allow @oven ann only withdraw quota 8 per 9000
ann open @oven
expect ann order 1 smelt 1 in @oven
expect ann quota @oven input 8
ann move @oven:input:0 5 2
ann craft smelt 7
END
(($(meat_spoils_at) == spoils_at)) || die "a repair has changed an age"
end_server TERM

# The clock may be set back with the world's document, so counts end. Crafts go on.
damage world
repair
start
play <<'END'
ann connect
ann open @oven
expect ann quota @oven input 8
expect ann order 1 smelt 7
expect ann order 1 smelt 1 in @oven
ann cancel order 1
expect supply ore 20
END

# Food is as fresh in a world whose clock is far ahead.
coffer export ann >ann.json
cat >elsewhere.coffer <<END
catalog catalog.json
server advance 5000000
game import ann ann.json
expect saved ann count meat 1
END
exits 0 env -u COFFER_SERVER coffer test elsewhere.coffer

if [[ ${TEST_DATABASE:-} ]]; then
    start_node south "$TEST_DATABASE"
    south=$(address_of south)
    play <<<$'ann connect\nann craft tap 3\nann craft smelt 4\nann crash'
    COFFER_SERVER=$south play <<<$'ann connect\nawait ann order 1 smelt 4\nexpect ann count nail 3\nann crash'
    play <<'END'
ann connect
ann cancel order 1 -> crafted 4
expect ann carries ore:4 nail:3 meat:1
expect supply nail by crafting:+3
END
    end_last_node TERM
fi
end_server TERM
exits 0 cofferd audit "${STORE[@]}"
