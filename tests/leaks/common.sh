# shellcheck shell=sh
# Driving a program that runs in the background and answers each line of input with a line.

# usage: start COMMAND...    Sets $program. Its standard error goes to the file log.
start() {
    rm -f input output
    mkfifo input output
    "$@" <input >output 2>log &
    program=$!
    exec 7>input 8<output
}

# usage: say LINE
say() {
    echo "$1" >&7
    read -r _ <&8 || fail "no answer to $1: $(cat log)"
}

# usage: control COMMAND...
control() {
    run defcheck-ctl "$program" "$@"
    expect_status 0
}

# usage: finish STATUS
finish() {
    exec 7>&-
    status=0
    wait "$program" || status=$?
    exec 8<&-
    [ "$status" -eq "$1" ] || fail "the program ended with $status: $(cat log)"
}

# usage: exercise_control LIVE-PROGRAM
exercise_control() {
    start defcheck --instr-atstart=no --leak-check=full --error-exitcode=9 "$1"
    say ready
    say unset
    control status
    expect_text stdout 'Checking is off; 0 errors so far'
    control on
    say grow
    control leaks
    expect_text stdout 'definitely lost: 0 bytes'
    say grow
    control leaks --new
    expect_text stdout '8,000 (+4,000) bytes in 2 (+1) blocks are still reachable'
    expect_text stdout grow_list
    control leaks --new
    expect_no_text stdout grow_list
    expect_no_text log uninitialised
    say unset
    control off
    say unset
    run defcheck-ctl "$program" snapshot never
    expect_status 1
    expect_text stderr '--massif-out-file'
    finish 9
    expect_text log send_unset
    expect_text log 'ERROR SUMMARY: 1 errors'
    expect_no_text log 'could not be stopped'
}
