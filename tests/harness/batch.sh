# shellcheck shell=sh
# Runs all the cases and guest tests of one platform other than the host, in one boot, and prints TAP.
# Each job is a folder jobs/N, prepared on the host; it leaves results/N.status and results/N.log.

. "$SOURCE_DIR/tests/harness/lib.sh"
. "$SOURCE_DIR/tests/harness/cases.sh"

NEWEST_CLANG=${NEWEST_CLANG:-/usr/lib/llvm-22/bin}

# usage: prepare_job TEST VARIANT
prepare_job() {
    job_count=$((job_count + 1))
    echo "$job_count $1 $2" >>plan
    job=$WORK/jobs/$job_count file=$SOURCE_DIR/$1
    mkdir "$job"
    if [ "$2" = script ]; then
        script=$SOURCE_DIR/tests/harness/run-guest-test
        command="$script check $file"
        set -- env WORK="$job" "$script" prepare "$file"
    else
        # armhf's trap is opt-in. The general cases get it here, and go without under qemu-user.
        case $ABI:$(basename "$(dirname "$file")") in
        armhf:cases | armhf:mixing) trapping=--trap-syscalls=yes ;;
        *) trapping= ;;
        esac
        command="defcheck $trapping $(case_options "$file") $job/program"
        set -- build_case "$file" "$2" "$job"
    fi
    # Verifying is slow, so an ARM guest does it only for the families of devices.
    case $ABI:$GUEST:${file#"$SOURCE_DIR"/tests/} in
    x86_64:* | *:qemu-user:* | *:devices/*) ;;
    *) command="env -u DEFCHECK_OPTIONS $command" ;;
    esac
    if "$@" >"results/$job_count.log" 2>&1; then
        echo "$command" >"$job/command"
    else
        echo $? >"results/$job_count.status"
    fi
}

run_jobs_emulated() {
    while read -r number test variant; do
        [ -e "jobs/$number/command" ] || continue
        (
            cd "jobs/$number"
            run_emulated "$(case_options "$SOURCE_DIR/$test")" "$PWD/program" </dev/null 2>/dev/null
            echo "$status" >"$WORK/results/$number.status"
            mv "$WORK/stderr" "$WORK/results/$number.log"
        )
    done <plan
}

# usage: asked_for KEY
# What the planned tests' headers of this key say, each line once.
asked_for() {
    cut -d ' ' -f 2 plan | uniq | while read -r test; do
        header "$SOURCE_DIR/$test" "$1"
    done | awk '!seen[$0]++' | tr '\n' ' '
}

# usage: run_jobs_in_guest GUEST
run_jobs_in_guest() {
    export GUEST_TIME_LIMIT="${GUEST_TIME_LIMIT:-$((600 + 10 * job_count))}"
    verifying="--verify-specs=yes --confirmed-specs='$WORK/results/confirmed'"
    modules="$(asked_for modules) $(asked_for "modules-$1")"
    devices="$(asked_for qemu) $(asked_for "qemu-$1")"
    (cd results && "$SOURCE_DIR/tests/guest/run" --modules "$modules" --qemu "$devices" "$1" \
        env SOURCE_DIR="$SOURCE_DIR" UAPI_HEADERS="$UAPI_HEADERS" \
        BUILD_DIR="$BUILD_DIR" STAGE="$STAGE" ABI="$ABI" GUEST="$1" LC_ALL=C \
        DEFCHECK_OPTIONS="$verifying" \
        "$SOURCE_DIR/tests/harness/run-jobs" "$WORK/jobs") >&2
    [ ! -e results/confirmed ] || cat results/confirmed >>"$BUILD_DIR/confirmed-$ABI.txt"
}

# usage: report_job NUMBER TEST VARIANT
report_job() {
    log=results/$1.log name="$1 - $2 $3"
    outcome=$(cat "results/$1.status" 2>/dev/null) || outcome=none
    case $3:$outcome in
    *:none) faults='did not run' ;;
    script:0) faults= ;;
    script:77) faults='' name="$name # SKIP $(sed -n 's/^SKIPPED: //p' "$log")" ;;
    script:*) faults="exit status $outcome" ;;
    *) faults=$(judge_case "$SOURCE_DIR/$2" "$outcome" "$log") || true ;;
    esac
    if [ -z "$faults" ]; then
        echo "ok $name"
        return
    fi
    echo "not ok $name: $(echo "$faults" | head -n 1)"
    { echo "$faults" && head -n 100 "$log"; } | sed 's/^/# /'
    trap - EXIT
}

# usage: run_batch PLATFORM
run_batch() {
    export GUEST="${1#guest-}"
    case $GUEST in
    newest-clang) tool=$NEWEST_CLANG/llvm-config package=llvm-22-dev abi=x86_64 ;;
    qemu-user) tool=qemu-arm package=qemu-user abi=armhf ;;
    x86_64 | newest) tool=qemu-system-x86_64 package=qemu-system-x86 abi=x86_64 ;;
    *) tool=qemu-system-arm package=qemu-system-arm abi=armhf ;;
    esac
    # shellcheck disable=SC2317 # need calls it.
    skip() {
        echo "1..0 # SKIP $*"
        exit 0
    }
    need "$tool" $package
    use_abi $abi
    if [ "$1" = newest-clang ]; then
        "$SOURCE_DIR/tests/harness/other-compiler" "$NEWEST_CLANG" "$WORK/compiler" >&2
        PATH=$WORK/compiler/bin:$PATH
    fi

    mkdir jobs results
    : >plan
    job_count=0
    # shellcheck disable=SC2086 # A list of words.
    for test in $(chosen_tests_for "$1" ${TEST_PREFIXES:-tests/}); do
        case $test in
        *.guest) variants=script ;;
        *) variants=$(case_variants "$SOURCE_DIR/$test" "$1") ;;
        esac
        for variant in $variants; do
            prepare_job "$test" "$variant"
        done
    done
    echo "1..$job_count"
    case $1 in
    qemu-user) run_jobs_emulated ;;
    newest-clang) (cd results && "$SOURCE_DIR/tests/harness/run-jobs" "$WORK/jobs") </dev/null ;;
    *) run_jobs_in_guest "$GUEST" || true ;;
    esac
    while read -r number test variant; do
        report_job "$number" "$test" "$variant"
    done <plan
}
