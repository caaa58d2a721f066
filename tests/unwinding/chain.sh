# shellcheck shell=sh
# What the reports of shapes.c must show.

CALLERS='innermost compare through_libc with_floats with_large_frame with_array with_alloca'
CALLERS="$CALLERS with_arguments with_switch with_computed_jumps with_early_return without_return main"

# usage: expect_stack LINE FUNCTIONS
# The stack below that line has exactly these functions of the program, and nothing else but libc.
expect_stack() {
    expect_equal "$(awk -v line="$1" '
        found && $2 ~ /^(at|by)$/ { if (!/libc\.so/) printf "%s ", $4; begun = 1; next }
        begun { exit }
        index($0, line) { found = 1 }' "$WORK/stderr")" "$2 "
}

# usage: expect_whole_stacks RUNNER
# The runner takes defcheck's options in one word, then the command.
expect_whole_stacks() {
    $1 '--num-callers=30 --leak-check=full --show-leak-kinds=all --track-fds=yes' ./shapes
    expect_status 0
    for line in 'Syscall param write(buf)' "size 8 alloc'd" '8 bytes in 1 blocks' 'Open file descriptor'; do
        expect_stack "$line" "misbehave $CALLERS"
    done
    $1 --num-callers=30 ./shapes abort
    expect_stack SIGABRT "$CALLERS"
    $1 --num-callers=30 ./shapes fault
    expect_stack SIGSEGV "leaf $CALLERS"
    $1 --num-callers=30 ./shapes signal
    expect_stack 'Syscall param write(buf)' "misbehave handle leaf $CALLERS"
}
