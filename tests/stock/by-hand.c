/* Prints what goes wrong in the functions of by-hand.S, also if a signal comes at any step. */
#include "paint.h"

#include <execinfo.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

#define TRAP_FLAG 0x100
#define MOST_STEPS 150

// clang-format off
#define ODD_FRAMES(X) \
    X(short_loop_to_sub) \
    X(long_loop_to_sub) \
    X(cold_part_returns_to_sub) \
    X(direct_loop_after_sub) \
    X(computed_loop_after_sub) \
    X(stores_before_long_instruction) \
    X(stores_first_word) \
    X(stores_before_sub) \
    X(steps_over_red_zone) \
    X(keeps_data_in_its_text) \
    X(switches_stacks) \
    X(reads_flags_of_small_sub) \
    X(reads_flags_of_large_sub)
#define SITES(X) \
    X(with_push) \
    X(with_push_and_120) \
    X(with_later_instruction) \
    X(with_first_call) \
    X(with_large) \
    X(with_huge) \
    X(with_size_in_register) \
    X(with_bottom_in_register) \
    X(with_red_zone) \
    X(with_request)
// clang-format on
#define DECLARE(name) int name(int);
#define ROW(name) {#name, name},

ODD_FRAMES(DECLARE)
SITES(DECLARE)
int keeps_registers(int (*function)(int), int stops_first);
extern char has_returned[], seen[32];

static const struct test {
    const char *name;
    int (*function)(int);
} odd_frames[] = {ODD_FRAMES(ROW)}, sites[] = {SITES(ROW)}, *current;

static void expect(int condition, const char *failure)
{
    if (!condition)
        dprintf(STDOUT_FILENO, "%s: %s\n", current->name, failure);
}

static void unwind(int number)
{
    void *frames[32];
    int count = backtrace(frames, 32), found = 0;
    (void)number;
    while (count--)
        found |= frames[count] == has_returned;
    expect(found, "the caller is not in a handler's backtrace");
}

static void do_nothing(int number)
{
    (void)number;
}

/* The child calls the function again and again, and gets a signal one step later each time. */
static void interrupt_each_step(void)
{
    pid_t child = fork();
    if (!child) {
        ptrace(PTRACE_TRACEME, 0, 0, 0);
        while (keeps_registers(current->function, 1))
            continue;
        _exit(1);
    }
    struct user_regs_struct registers = {0};
    int status = 0;
    for (int steps = 1; steps < MOST_STEPS && registers.rip != (uintptr_t)has_returned; steps++) {
        waitpid(child, &status, 0);
        for (int i = 0; i < steps && WSTOPSIG(status) == SIGTRAP; i++) {
            ptrace(PTRACE_SINGLESTEP, child, 0, 0);
            waitpid(child, &status, 0);
        }
        if (!WIFSTOPPED(status) || WSTOPSIG(status) != SIGTRAP)
            break;
        ptrace(PTRACE_GETREGS, child, 0, &registers);
        ptrace(PTRACE_CONT, child, 0, SIGUSR1);
    }
    expect(WIFSTOPPED(status) && WSTOPSIG(status) == SIGTRAP, "a signal upsets it");
    kill(child, SIGKILL);
    while (waitpid(child, NULL, 0) == child)
        continue;
}

static int step_through(void)
{
    __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() | TRAP_FLAG);
    int result = keeps_registers(current->function, 0);
    __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() & ~TRAP_FLAG);
    return result;
}

int main(void)
{
    find_pattern();
    backtrace(&(void *){NULL}, 1);
    signal(SIGUSR1, unwind);
    signal(SIGTRAP, do_nothing);
    for (current = odd_frames; current < odd_frames + sizeof odd_frames / sizeof *current;
         current++)
        expect(current->function(77), "it behaves differently");
    for (current = sites; current < sites + sizeof sites / sizeof *current; current++) {
        dirty_the_stack();
        memset(seen, 0, sizeof seen);
        expect(keeps_registers(current->function, 0), "a register has changed");
        expect(current->function == with_request || is_painted(seen, sizeof seen), "not painted");
        expect(step_through(), "it cannot be stepped through");
        interrupt_each_step();
    }
    return 0;
}
