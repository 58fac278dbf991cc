#!/usr/bin/env bash
# A duplication bug inside a batch saves nothing. The argument is the folder of a cofferd in which a
# transfer also leaves the stack where it was.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

PATH=$1:$PATH serve --dev --http 0
http=$(grep -oP 'http://127\.0\.0\.1:\d+' server.log)
exits 0 coffer add alice wood 5 --dev

# The batch as a whole may make wood, since it has an add. Its second step may not.
cat >batch.coffer <<'END'
game batch
game add bob wood 1
game transfer alice bob
game commit -> refused store_failed step 2
game add alice stone 1
END
exits 0 coffer run batch.coffer --dev
exits 0 grep "error.*transfer would have made 5 wood without a cause" server.log
exits 0 curl --silent --noproxy '*' "$http/metrics"
says "coffer_conservation_failures_total 1"
says 'coffer_requests_total{type="batch",reason="store_failed"} 1'
end_server KILL

serve --dev
exits 0 coffer supply wood --dev
says "wood  5      add 5"
exits 0 coffer supply stone --dev
says "stone  1      add 1"
exits 1 coffer show bob --dev
says no_such_player
end_server TERM
exits 0 cofferd audit --data data
