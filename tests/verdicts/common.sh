# shellcheck shell=sh
# shellcheck source=tests/report/common.sh
. "$SOURCE_DIR/tests/report/common.sh"

# usage: script NAME LINE...
script() {
    name=$1
    shift
    printf '%s\n' "$@" >"$name"
    chmod +x "$name"
}

# usage: expect_verdict ERRORS
# For a run with --error-exitcode=97, in which one process gives a summary.
expect_verdict() {
    expect_status 97
    expect_count stderr 'ERROR SUMMARY' 1
    expect_text stderr "ERROR SUMMARY: $1 errors"
}
