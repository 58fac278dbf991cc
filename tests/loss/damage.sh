#!/usr/bin/env bash
# One damaged document of each kind: the rest goes on, the damage is reported, and a repair mends it.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/common.sh"
export COFFER_CATALOG=$ROOT/tests/scenarios/catalogs/losses.json

start
play <<'END'
game listen world
game add ann gold 100
game add ann bow 1 {wear=7}
game add ann bow 1 {wear=8}
game add ann pouch 1
game chest @box 3 public
game add @box stone 70
game add bob gold 1
game allow @box bob
END
exits 0 cofferd backup backup.db "${STORE[@]}"
play <<'END'
game transfer ann bob from 1
game remove ann gold 30
game add ann trap 1 -> slot 1
game add ann dye 9
game mail ann stone 65
game pile crown 1
game note one
game add bob gold 1
game key order-1
game note two
game add bob gold 1
game note three
game add bob gold 1
END
end_server TERM

# The world is served and backed up around a damaged player and event.
damage player/ann
damage event/2
start
play <<'END'
game add ann gold 1 -> refused load_failed
game add bob gold 1
game listen world
await game events noted:one lost noted:three
END
logged "player/ann is damaged"
logged "event/2 is damaged"
await has_metric "coffer_damaged_documents 2"
exits 0 cofferd backup damaged.db "${STORE[@]}"
says "warning: player/ann is damaged"
exits 1 cofferd audit --data damaged.db
says "player/ann is damaged"
exits 1 cofferd repair "${STORE[@]}"
end_server TERM

exits 1 env -u COFFER_CATALOG cofferd repair "${STORE[@]}"
says "give the world's --catalog"
repair --from backup.db
says "player/ann: rebuilt, with 72 units as the backup has them and 10 made anew"
says "event/2: its consumers are told that it is lost"
says repaired
start
play <<'END'
expect saved ann 0 gold 70
expect saved ann 2 bow 1 {wear=8}
expect saved bob 1 bow 1 {wear=7}
expect supply bow 2
expect saved ann count trap 1
expect saved ann count dye 9
expect saved ann count pouch 1
game listen world
await game events noted:one lost noted:three
END
has_metric "coffer_damaged_documents 0" || die "damage is still reported"
end_server TERM

# Without a backup, the ledger gives every unit back.
for key in player/bob chest/box chest/pile.1 mailbox/ann key/order-1 'name/%' 'span/%'; do
    damage "$key"
done
repair
start
play <<'END'
expect saved bob count gold 5
expect saved @box count stone 70
expect saved @pile.1 0 crown 1
game collect @pile.1 bob
game key order-1
game add bob gold 1 -> refused key_reused
game add Bob gold 1 -> refused similar_name
game spend bob $1
bob connect
bob open @box -> refused
game clear ann
ann connect
ann claim 1000001
expect ann count stone 65
END
end_server TERM

# A damaged page does not stop retention, and a repair makes up for its records.
damage 'ledger/%'
set_clock server 120 # so that new records have a page of their own
start --ledger-age 1
play <<<'game add carol gold 7'
await has_metric 'coffer_damaged_documents [1-9]'
has_no_records() { ! coffer history of carol since "$(date -ud '+90 seconds' +%FT%TZ)" | grep carol; }
await has_no_records
end_server TERM
repair
says "its records are lost"

for key in 'balance/%' world; do
    damage "$key"
    repair --from backup.db
done
says "world: made again, with the backup's consumers"
start
play <<'END'
expect saved carol 0 gold 7
expect supply stone 135
game replay world 5 -> refused events_gone
game replay world 2
await game events noted:three emptied:@pile.1
game add carol bow 1
END
end_server TERM
repair
says "no document was damaged"

# A player who has vanished is not made again empty.
remove player/carol
start
play <<<'carol connect -> refused'
logged "player/carol is damaged"
end_server TERM
repair
start
play <<<$'carol connect\nexpect carol carries gold:7 bow:1'
end_server TERM

exits 0 cofferd restore damaged.db "${STORE[@]}"
says "warning: player/ann is damaged"
