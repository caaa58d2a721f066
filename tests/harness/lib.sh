# shellcheck shell=sh
# shellcheck disable=SC2034 # The variables are for the tests.
# Every shell test starts by sourcing this. It then stands in $WORK, an empty folder that is kept
# if the test fails, with the staged install on PATH and its own folder in $HERE.
set -eu

# shellcheck source=tests/harness/checks.sh
. "$SOURCE_DIR/tests/harness/checks.sh"

# usage: use_abi x86_64|armhf
# Chooses the compilers. Each variable may hold several words.
use_abi() {
    ABI=$1
    CHECKED_CC=defcheck-cc CHECKED_CXX=defcheck-c++ STOCK_CC=gcc STOCK_CXX=g++
}

TEST_FILE=$(realpath "${TEST_FILE:-$0}")
HERE=$(dirname "$TEST_FILE")
WORK=$BUILD_DIR/test-work/${TEST_FILE##*/tests/}
rm -rf "$WORK"
mkdir -p "$WORK"
cd "$WORK"
trap '[ $? -ne 0 ] || rm -rf "$WORK"' EXIT
use_abi x86_64
