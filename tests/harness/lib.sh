# shellcheck shell=sh
# Every shell test starts by sourcing this. It then stands in $WORK, an empty folder that is kept
# if the test fails, with the staged install on PATH and its own folder in $HERE.
set -eu

# shellcheck source=tests/harness/checks.sh
. "$SOURCE_DIR/tests/harness/checks.sh"

# usage: use_abi x86_64|armhf
# Chooses the compilers; each variable may hold several words. The first use of armhf in a run
# cross-builds defcheck: into $BUILD_DIR/board, and into the staged install.
use_abi() {
    export ABI="$1"
    export CHECKED_CC=defcheck-cc CHECKED_CXX=defcheck-c++ STOCK_CC=gcc STOCK_CXX=g++
    triplet=x86_64-linux-gnu
    [ "$ABI" != armhf ] || triplet=arm-linux-gnueabihf
    # For a program that needs the kernel's headers as the specs saw them.
    export UAPI_FLAGS="${UAPI_HEADERS:+-I$UAPI_HEADERS/$triplet -I$UAPI_HEADERS }-idirafter /usr/$triplet/include"
    [ "$ABI" = armhf ] || return 0

    need $triplet-g++ g++-$triplet
    SYSROOT=$("$SOURCE_DIR/scripts/sysroot")
    export SYSROOT
    flock "$STAGE/armhf.lock" make -s -j"$(nproc)" -C "$BUILD_DIR" stage/armhf-is-current >&2
    CHECKED_CC="defcheck-cc --target=$triplet --sysroot=$SYSROOT"
    CHECKED_CXX="defcheck-c++ --target=$triplet --sysroot=$SYSROOT"
    # A test that wants a wide time_t asks for it, on Debian 13 too.
    STOCK_CC="$triplet-gcc --sysroot=$SYSROOT -U_TIME_BITS -U_FILE_OFFSET_BITS"
    STOCK_CXX="$triplet-g++ --sysroot=$SYSROOT -U_TIME_BITS -U_FILE_OFFSET_BITS"
}

# usage: run_emulated 'DEFCHECK OPTIONS' ARMHF-PROGRAM [ARGUMENT]...
# Like `run defcheck`, under qemu-user. Without binfmt_misc the launcher could start no program.
run_emulated() {
    options=$1
    shift
    run env DEFCHECK_OPTIONS="$options" qemu-arm -L "$SYSROOT" \
        -E LD_PRELOAD="$STAGE/lib/defcheck/arm-linux-gnueabihf/libdefcheck.so" "$@"
}

TEST_FILE=$(realpath "${TEST_FILE:-$0}")
HERE=$(dirname "$TEST_FILE")
WORK=$BUILD_DIR/test-work/${TEST_FILE##*/tests/}
export HERE WORK
rm -rf "$WORK"
mkdir -p "$WORK"
cd "$WORK"
trap '[ $? -ne 0 ] || rm -rf "$WORK"' EXIT
use_abi x86_64
