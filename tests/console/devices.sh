# shellcheck shell=sh
# The guest tests of one device each. A program under devices/ makes correct requests, and then
# faulty ones. Each line `// reports: CALL` announces an error, and there may be no other.

# usage: build_device_test NAME [FLAG]...
build_device_test() {
    name=$1
    shift
    $CHECKED_CC -O2 -g -I"$SOURCE_DIR/tests/cases" "$@" \
        "$SOURCE_DIR/tests/console/devices/$name.c" -o "$name"
    sed -n 's|^ *// reports: ||p' "$SOURCE_DIR/tests/console/devices/$name.c" >"$name.expected"
}

# usage: run_device_test NAME
run_device_test() {
    run defcheck "./$1"
    expect_status 0
    expect_no_text stderr unhandled
    expect_text stderr "ERROR SUMMARY: $(grep -c . "$1.expected") errors"
    sed -n 's/.*Syscall param \([^ ]*\) .*/\1/p' stderr | diff "$1.expected" - ||
        fail 'the errors are not those announced'
}
