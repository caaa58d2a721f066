# shellcheck shell=sh
# Builds and judges cases: small programs whose header states the right verdict.
# docs/testing.md describes the headers. A variant is O0 or O2, alone or after stock- or time64-.

# shellcheck source=tests/harness/platforms.sh
. "$SOURCE_DIR/tests/harness/platforms.sh"

ERROR_STATUS=97

# usage: header FILE KEY
header() {
    sed -n -E "s,^(//|#) $2: ,,p" "$1"
}

# usage: case_variants FILE PLATFORM
# Emulation is slow, and so is a second compiler. So those platforms leave out what others show.
case_variants() {
    case $(header "$1" stock) in
    only) variants='stock-O0 stock-O2' ;;
    yes) variants='O0 O2 stock-O0 stock-O2' ;;
    *) variants='O0 O2' ;;
    esac
    # A bare syscall takes the kernel's layouts, whatever libc's time_t is.
    if [ "$2" = qemu-user ] && ! grep -qE 'SYS_|__NR_|stock: only' "$1"; then
        variants="$variants time64-O2"
    fi
    case ${TEST_EVERYWHERE:+all}:$2:$variants:$1 in
    all:*) unwanted='^$' ;;
    :qemu-user:*time64-O2:*) unwanted='^O2' ;;
    :guest-arm*) unwanted=O0 ;;
    :newest-clang:*/cases/checked/*) unwanted=stock ;;
    :newest-clang:*) unwanted='stock|O0' ;;
    *) unwanted='^$' ;;
    esac
    echo "$variants" | tr ' ' '\n' | grep -vE "$unwanted" || true
}

# usage: build_case FILE VARIANT FOLDER
# Leaves FOLDER/program, built with the compilers that use_abi chose.
build_case() (
    file=$1 variant=$2 folder=$3
    case $file in
    *.cc) checked=$CHECKED_CXX stock=$STOCK_CXX ;;
    *) checked=$CHECKED_CC stock=$STOCK_CC ;;
    esac
    case $variant in
    stock-*) compiler=$stock ;;
    *) compiler="$checked -fverify-intermediate-code" ;;
    esac
    set -- -g -w -I"$SOURCE_DIR/tests/cases" -I"$STAGE/include" "$file"
    # shellcheck disable=SC2086 # A list of words.
    [ "$(header "$file" headers)" != newest ] || set -- $UAPI_FLAGS "$@"
    # Valgrind's headers serve every ABI, and are not in the sysroot.
    if grep -q '<valgrind/' "$file"; then
        ln -sfn "$(pkg-config --variable=includedir valgrind)" "$folder/valgrind"
        set -- -I"$folder" "$@"
    fi
    if grep -q '#ifdef LIBRARY' "$file"; then
        $stock "$@" -O1 -shared -fPIC -DLIBRARY -o "$folder/library.so" || exit
        set -- "$@" "$folder/library.so"
    fi
    case $ABI-$variant in
    armhf-*O0) set -- "$@" -marm ;;
    armhf-time64-*) set -- "$@" -mthumb -D_TIME_BITS=64 -D_FILE_OFFSET_BITS=64 ;;
    armhf-*) set -- "$@" -mthumb ;;
    esac
    # shellcheck disable=SC2046 # The header is a list of words.
    $compiler "$@" "-${variant#*-}" -o "$folder/program" $(header "$file" libs)
)

# usage: case_options FILE
case_options() {
    echo "--error-exitcode=$ERROR_STATUS $(header "$1" options | tr '\n' ' ')"
}

# usage: judge_case FILE STATUS STDERR-FILE
# Prints what is wrong with a run, and fails if anything is.
judge_case() (
    file=$1 exit_status=$2 report=$3
    expected=$(header "$file" expect)
    right_status=$ERROR_STATUS
    if echo "$expected" | grep -qx clean; then
        right_status=0
    fi
    faults=$(
        [ -n "$expected" ] || echo 'no "expect:" header'
        case $exit_status in
        "$right_status") ;;
        0) echo missed ;;
        "$ERROR_STATUS") echo 'false alarm' ;;
        *) echo "exit status $exit_status" ;;
        esac
        # An error's exit status would hide this one's.
        ! grep -q '^set-up failed' "$report" || echo 'set-up failed'
        printf '%s\n' "$expected" | while IFS= read -r text; do
            case $text in
            clean | '') ;;
            'not '*) ! grep -qF -e "${text#not }" "$report" || echo "report has '${text#not }'" ;;
            *) grep -qF -e "$text" "$report" || echo "report lacks '$text'" ;;
            esac
        done
    )
    [ -n "$faults" ] || exit 0
    printf '%s\n' "$faults"
    exit 1
)
