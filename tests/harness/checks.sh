# shellcheck shell=sh
# Running a command and asserting on its result. Works on the host and in the guests.

fail() {
    printf 'FAILED: %s\n' "$*" >&2
    for stream in stdout stderr; do
        if [ -s "$WORK/$stream" ]; then
            echo "--- last $stream" >&2
            head -n 200 "$WORK/$stream" >&2
        fi
    done
    exit 1
}

# usage: skip REASON
skip() {
    printf 'SKIPPED: %s\n' "$*" >&2
    exit 77
}

# usage: need COMMAND DEBIAN-PACKAGE
need() {
    command -v "$1" >/dev/null || skip "$1 is missing; install the package $2"
}

# usage: run COMMAND...
# Keeps the command's output in $WORK/stdout and $WORK/stderr, and its exit status in $status.
run() {
    printf '+ %s\n' "$*" >&2
    status=0
    timeout -k 5 "${TIME_LIMIT:-120}" "$@" >"$WORK/stdout" 2>"$WORK/stderr" || status=$?
}

expect_status() {
    [ "$status" -eq "$1" ] || fail "exit status $status, not $1"
}

# usage: run_clean COMMAND...
# Under defcheck it must succeed, with no error and no unhandled request.
run_clean() {
    run defcheck "$@"
    expect_status 0
    expect_text stderr 'ERROR SUMMARY: 0 errors'
    expect_no_text stderr unhandled
}

# In these, FILE is relative to $WORK: most often stdout or stderr.

# usage: expect_text FILE TEXT
expect_text() {
    (cd "$WORK" && grep -qF -e "$2" "$1") || fail "$1 lacks '$2'"
}

# usage: expect_no_text FILE TEXT
expect_no_text() {
    (cd "$WORK" && [ -e "$1" ] && ! grep -F -e "$2" "$1") || fail "$1 is missing or has '$2'"
}

# usage: expect_match FILE EXTENDED-REGEX
expect_match() {
    (cd "$WORK" && grep -qE -e "$2" "$1") || fail "nothing in $1 matches '$2'"
}

# usage: expect_empty FILE
expect_empty() {
    (cd "$WORK" && [ -e "$1" ] && [ ! -s "$1" ]) || fail "$1 is missing or not empty"
}

# usage: expect_equal ACTUAL EXPECTED
expect_equal() {
    [ "$1" = "$2" ] || fail "got '$1', not '$2'"
}
