#!/usr/bin/env bash
# Runs a test program over ENet and over WebSocket. Both mostly wait, so they run at once.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

TEST_TRANSPORT=websocket "$1" >websocket.log 2>&1 &
status=0
echo "Over ENet:"
TEST_TRANSPORT=enet "$1" || status=$?
wait $! || status=$?
echo "Over WebSocket:"
cat websocket.log
exit $status
