# shellcheck shell=sh
# The guest tests of a family of devices each. The harness runs them under --verify-specs.

# usage: build_program NAME [FLAG]...
# In the newest guest, NEWEST is 1.
build_program() {
    name=$1
    shift
    [ -n "$UAPI_HEADERS" ] || skip 'this build has no newer headers; see --with-uapi-headers'
    [ "$GUEST" = newest ] && newest=1 || newest=0
    # shellcheck disable=SC2086 # A list of words.
    $CHECKED_CC -g -w -DNEWEST=$newest $UAPI_FLAGS -I"$SOURCE_DIR/tests/cases" \
        "$HERE/programs/$name.c" -o "$name" "$@"
}

# usage: run_program NAME [ARGUMENT]...
run_program() {
    name=$1
    shift
    run defcheck -q "./$name" "$@"
    expect_no_text stderr 'line '
    expect_no_text stderr unhandled
    expect_status 0
}

# usage: wait_for PATH
wait_for() {
    for _ in $(seq 300); do
        [ ! -e "$1" ] || return 0
        sleep 0.2
    done
    fail "$1 did not appear"
}
