# shellcheck shell=bash
# Runs and times the steps of .ci/run, which sources it.
logs=$(mktemp -d)
declare -A running=() # the process of each spare job

end_spares() {
    local process
    for process in "${running[@]}"; do
        kill -- "-$process" 2>/dev/null || true
    done
    rm -rf "$logs"
}
trap end_spares EXIT

# Since the machine started. Unlike `time`, it allows for daemons such as PostgreSQL.
idle_seconds() {
    awk -v hertz="$(getconf CLK_TCK)" '$1 == "cpu" { print int(($5 + $6) / hertz) }' /proc/stat
}

# In a shell of its own, so that `time` counts no child but the command.
timed() (
    echo "==== $*"
    idle=$(idle_seconds)
    TIMEFORMAT="==== $* took %0R s, with %0U s user and %0S s system"
    time "$@"
    echo "==== the cores were idle for $(($(idle_seconds) - idle)) s in all"
)

# step COMMAND...
step() {
    local job
    timed "$@"
    # So that a spare job's failure ends the run early.
    for job in "${!running[@]}"; do
        kill -0 "${running[$job]}" 2>/dev/null || finish_spare "$job"
    done
}

# start_spare NICENESS FUNCTION: runs it in the time that the steps leave idle. It may be starved for minutes, so it
# must be pure computing, with no deadline, in build folders that no step uses meanwhile.
start_spare() {
    set -m # for a process group of its own
    (
        renice --priority "$1" --pid $BASHPID >/dev/null
        "$2"
    ) </dev/null >"$logs/$2" 2>&1 &
    running[$2]=$!
    set +m
}

# finish_spare FUNCTION: waits for it, prints all that it said, and fails if it did.
finish_spare() {
    local status=0
    [[ ${running[$1]:-} ]] || return 0
    wait "${running[$1]}" || status=$?
    unset "running[$1]"
    cat "$logs/$1"
    ((status == 0)) || echo "==== $1 failed"
    return $status
}
