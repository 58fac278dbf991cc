#!/usr/bin/env bash
# With a synchronous standby, nothing is answered that a failover would lose.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/common.sh"

# The standby is run as the primary is, from a folder beside it.
primary=$(ask "SHOW data_directory")
standby=$(dirname "$primary")/standby
read -ra control <<<"${TEST_DATABASE_CONTROL/"$primary"/$standby}"
tidy() {
    "${control[@]}" stop -m immediate 2>/dev/null || true
    ((${#OTHERS[@]} == 0)) || kill -KILL "${OTHERS[@]}" 2>/dev/null || true
}
exits 0 pg_basebackup --dbname "$TEST_DATABASE" --pgdata "$standby" --write-recovery-conf --checkpoint fast --no-sync
chown -R --reference "$primary" "$standby"
for _ in $(seq 20); do
    port=$((10000 + RANDOM % 20000))
    echo "port = $port" >>"$standby/postgresql.conf"
    ! "${control[@]}" start 2>/dev/null || break
done
ask "ALTER SYSTEM SET synchronous_standby_names = '*'"
exits 0 ask "SELECT pg_reload_conf()"
is_synchronous() { [[ $(ask "SELECT sync_state FROM pg_stat_replication") == sync ]]; }
await is_synchronous

# The standby comes first in the URL.
start --database "postgresql://coffer@127.0.0.1:$port,${TEST_DATABASE#*@}"
connect_game
tell "add alice gold 5"

"${control[@]}" stop -m fast
echo "add alice gold 1" >&3
cancel_waiting_commit() {
    [[ $(ask "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'") == t ]]
}
await cancel_waiting_commit
logged "cancelled while it waited for the standby"

$TEST_DATABASE_CONTROL stop -m immediate
"${control[@]}" start 3>&-
"${control[@]}" promote
tell "expect saved alice 0 gold 6"
disconnect_game
end_server TERM
