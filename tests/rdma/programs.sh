# shellcheck shell=sh
# For running rdma-core's servers and clients inside one guest.

# shellcheck disable=SC2034 # The guest's own address, for the scripts that source this.
ADDRESS=192.0.2.1

# usage: await TEXT COMMAND...
# Waits for the server that was last started in the background.
await() {
    text=$1
    shift
    for _ in $(seq 600); do
        ! "$@" | grep -q "$text" || return 0
        kill -0 $! 2>/dev/null || fail "the server ended before '$*' showed '$text'"
        sleep 0.3
    done
    fail "'$*' never showed '$text'"
}

# usage: await_tcp_listener [PORT]
await_tcp_listener() {
    await ":${1:-18515}" ss --listening --tcp --numeric
}

await_cm_listener() {
    await LISTEN rdma resource show cm_id
}
