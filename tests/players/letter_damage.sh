#!/usr/bin/env bash
# Letters return although the world's timers were lost, and one for a damaged mailbox only waits.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/../loss/common.sh"
export COFFER_CATALOG=$WORK/brief.json
echo '{"items": [{"key": "gem"}], "letters": [{"from": "player", "seconds": 1}]}' >brief.json

play_once <<'END'
game add bob gem 1
game add ann gem 1
game add cat gem 1
game mail cat gem 1
game allow flag mail ann
game allow flag mail cat
cat connect
ann connect
cat mail bob 0
ann mail bob 0
END
damage world
repair
damage mailbox/cat
play_once <<'END'
ann connect
await ann letters 1:game:gem:1
END
repair
play_once <<<'expect supply gem 4'
