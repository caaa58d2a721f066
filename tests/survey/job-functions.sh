# shellcheck shell=sh
# What a job may call. The job runs under `sh -eu`, in a folder that holds the files of make-data.

# usage: note_status ACTUAL EXPECTED PROGRAM
# A file keeps the status, because a pipeline would lose it.
note_status() {
    echo "$3 $1" >>"$SURVEY_RECORD/statuses"
    [ "$1" -ne "$2" ] || return 0
    echo "unexpected status $1 from $3" >>"$SURVEY_RECORD/statuses"
    return 1
}

# usage: checked PROGRAM [ARGUMENT]...
# Runs a program under survey, which must succeed.
checked() {
    checked_exits 0 "$@"
}

# usage: checked_exits STATUS PROGRAM [ARGUMENT]...
checked_exits() {
    expected=$1 actual=0
    shift
    "$SURVEY_LAUNCH" "$@" || actual=$?
    note_status $actual "$expected" "$1"
}

# usage: serve PROGRAM [ARGUMENT]...
# Starts a server under survey, as process $server. What it prints holds times and process ids, so
# it is kept but not compared.
serve() {
    server_name=$1
    # shellcheck disable=SC2086 # A command prefix, or nothing.
    ${server_prefix:-} "$SURVEY_LAUNCH" "$@" >>"$SURVEY_RECORD/server-output" 2>&1 &
    server=$!
    trap 'kill "$server"; wait "$server"' EXIT
}

# usage: serve_unprivileged PROGRAM [ARGUMENT]...
# For a server that refuses to be root. In a user namespace it can still read root's build.
serve_unprivileged() {
    server_prefix=$(unprivileged)
    serve "$@"
}

# Prints a command prefix that runs a program as some user other than root.
unprivileged() {
    [ "$(id -u)" -eq 0 ] || return 0
    need_namespaces
    echo unshare --map-user=65534 --map-group=65534
}

# usage: await COMMAND...
# Repeats the command until it succeeds, for as long as the server lives.
await() {
    until "$@" >/dev/null 2>&1; do
        kill -0 "$server"
        sleep 0.05
    done
}

# usage: listening PORT
listening() {
    [ -n "$(ss -Hltun "sport = :$1")" ]
}

# usage: finish [STATUS]
# Waits for the server, which must end with that status, or 0.
finish() {
    actual=0
    wait "$server" 2>/dev/null || actual=$?
    trap - EXIT
    note_status $actual "${1:-0}" "$server_name"
}

# usage: stop [SIGNAL [STATUS]]
stop() {
    kill -s "${1:-TERM}" "$server"
    finish "${2:-0}"
}

# Prints a port that no socket has, below those that the kernel hands out.
free_port() {
    for candidate in $(shuf -i 20000-29999 -n 100); do
        [ -n "$(ss -Hatun "sport = :$candidate")" ] || { echo "$candidate" && return; }
    done
    return 1
}

# usage: get URL [CURL-OPTION]...
get() {
    curl --silent --show-error --fail "$@"
}

# usage: skip REASON
skip() {
    echo "$*" >"$SURVEY_RECORD/skipped"
    exit 77
}

need_namespaces() {
    unshare --map-root-user --mount --pid --fork --mount-proc true 2>/dev/null ||
        skip 'this machine allows no user namespaces'
}
