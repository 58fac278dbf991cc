#!/usr/bin/env bash
# A PostgreSQL that is set up in a way that would harm a world gets one clear line, or does no harm.
# shellcheck source=tests/loss/common.sh
source "$(dirname "$0")/common.sh"
place=${TEST_DATABASE#*@}

start
play <<<'game add alice gold 5'
end_server TERM
ask "CREATE SCHEMA AUTHORIZATION coffer"
start
play <<<'expect saved alice 0 gold 5'
exits 0 cofferd audit "${STORE[@]}"
says "owners: 1"

# A dump holds a share lock on every table.
mkfifo statements
psql --no-psqlrc "$TEST_DATABASE" <statements >dump.log &
OTHERS+=($!)
exec 4>statements
tables=$(ask "SELECT string_agg(tablename, ', ') FROM pg_tables WHERE tablename LIKE 'coffer%'")
echo "BEGIN; LOCK $tables IN ACCESS SHARE MODE; SELECT 'locked';" >&4
logged locked dump
echo '{"items": [{"key": "gold"}]}' >other.json
start_node south "$TEST_DATABASE" --catalog other.json 4>&-
address_of south >/dev/null
exec 4>&-
logged "the world south is served with another catalog"
logged "the world main is served with another catalog" south
end_last_node TERM
logged "the same catalog again"
[[ $(grep -c "another catalog" server.log) == 1 ]] || die "the line was repeated"
end_server TERM

for password in hunter/2secret 12/hunter2 hunter@2secret 'a/hunter?x'; do
    exits 2 timeout 20 cofferd serve --database "postgresql://coffer:$password@$place" --listen 127.0.0.1:0
    says_only "write / as %2F"
    never_says hunter
done

ask "CREATE ROLE modest LOGIN; GRANT ALL ON SCHEMA public TO modest;
    REVOKE EXECUTE ON FUNCTION pg_terminate_backend FROM PUBLIC"
exits 1 timeout 20 cofferd serve --database "postgresql://modest@$place" --listen 127.0.0.1:0
says "may not call pg_terminate_backend"

# through MODE: starts a pooler, on a socket in a folder of its own, and sets POOLED.
through() {
    local as_owner=() port=${place#*:}
    mkdir "$1"
    chmod 755 "$WORK"
    chmod 777 "$1"
    ((EUID != 0)) || as_owner=(--user postgres) # it refuses to be root
    printf '%s\n' "[databases]" "postgres = host=127.0.0.1 port=${port%/*} user=coffer" "[pgbouncer]" \
        "unix_socket_dir = $WORK/$1" "auth_type = any" "pool_mode = $1" >"$1/pooler.ini"
    /usr/sbin/pgbouncer "${as_owner[@]}" "$1/pooler.ini" 2>"$1.log" &
    OTHERS+=($!)
    logged "process up" "$1"
    POOLED="postgresql://coffer@/postgres?host=$WORK/$1&port=6432"
}
through transaction
exits 1 timeout 20 cofferd serve --database "$POOLED" --listen 127.0.0.1:0
says "a pooler in transaction mode"
through session
start --database "$POOLED"
play <<<'expect saved alice 0 gold 5'
end_server TERM
