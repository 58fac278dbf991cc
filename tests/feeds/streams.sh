#!/usr/bin/env bash
# The three streams as curl gets them, across a crash and up to a stop.
# shellcheck source=tests/feeds/curl.sh
source "$(dirname "$0")/curl.sh"

# Each makes one record, and the second an event too.
grant() { post 200 add "{\"player\": \"$1\", \"item\": \"gold\", \"count\": 1}"; }
spill() { post 200 spill "{\"player\": \"$1\"}"; }
last_id() { sed -n 's/^id: //p' "$1" | tail -n 1; }

echo '{"items": [{"id": 1, "key": "gold", "max_stack": 99}]}' >catalog.json
serve_api --catalog catalog.json
grant ann
stream all ledger
stream anns "ledger?player=ann&after=0"
stream quests "events?consumer=quests"
stream watcher events
stream slots "inventory?player=ann"
# Before its first record, a reader has a place to resume from.
await grep -qx "id: 1" all
grant bob
spill bob
post 200 confirm '{"consumer": "quests", "number": 1}'
grant ann
await ids_are all "2 3 4"
await ids_are anns "1 4"
await ids_are quests 1
await ids_are watcher 1
await shows slots '.containers[0].stacks[0].count == 2'

end_server KILL
wait
serve_api --catalog catalog.json
spill ann
stream all ledger -H "Last-Event-ID: $(last_id all)"
stream anns "ledger?player=ann&after=0" -H "Last-Event-ID: $(last_id anns)"
stream quests "events?consumer=quests"
stream watcher events -H "Last-Event-ID: $(last_id watcher)"
grant bob
grant ann
await ids_are all "2 3 4 5 6 7"
await ids_are anns "1 4 5 7"
await ids_are quests "1 2"
await ids_are watcher "1 2"

get 409 "stream/ledger?after=8"
has '.reason == "no_such_record"'
get 409 "stream/events?after=0"
has '.reason == "events_gone"'
get 404 "stream/inventory?chest=none"

stream slots "inventory?player=bob"
post 200 erase '{"player": "bob"}'
await shows slots '.reason == "erased"'
end_server TERM
wait
for file in all anns quests watcher; do
    exits 0 shows $file '.reason == "shutting_down"'
done
