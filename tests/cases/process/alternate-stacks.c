// Handlers run on the program's alternate stack, however small, and their calls are checked.
// expect: Syscall param write(buf)
// stock: only
// needs: kernel
// options: --trap-syscalls=yes
#include "process.h"

#include <sys/auxv.h>

#define AUTODISARM (1U << 31)

static stack_t stack;
static volatile int is_inside;
static volatile int flags_inside;
static char *volatile undefined;
static int fd;

static void on_signal(int number)
{
    stack_t now;
    is_inside = (uintptr_t)&now - (uintptr_t)stack.ss_sp < stack.ss_size;
    flags_inside = bare_syscall(SYS_sigaltstack, 0, (long)&now, 0) == 0 ? now.ss_flags : number;
    if (undefined)
        bare_syscall(SYS_write, fd, (long)undefined, 64);
}

/* The page below the stack is a guard. */
static void signal_on_stack(size_t size, int flags)
{
    char *pages = mmap(NULL, size + 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    NEED(pages != MAP_FAILED && mprotect(pages, 4096, PROT_NONE) == 0);
    stack = (stack_t){.ss_sp = pages + 4096, .ss_flags = flags, .ss_size = size};
    NEED(bare_syscall(SYS_sigaltstack, (long)&stack, 0, 0) == 0);
    NEED(raise(SIGUSR1) == 0);
    stack_t now;
    NEED(sigaltstack(NULL, &now) == 0 && now.ss_sp == stack.ss_sp && now.ss_size == size);
}

int main(void)
{
    fd = scratch();
    handle(SIGUSR1, on_signal, SA_ONSTACK);
    signal_on_stack(1 << 16, 0);
    NEED(is_inside && flags_inside == SS_ONSTACK);
    signal_on_stack(1 << 16, AUTODISARM);
    NEED(is_inside && flags_inside == SS_DISABLE);
    signal_on_stack(getauxval(AT_MINSIGSTKSZ) + 2048, 0);
    NEED(flags_inside == SS_ONSTACK);
    undefined = fresh(64);
    signal_on_stack(SIGSTKSZ, 0);
    NEED(is_inside && flags_inside == SS_ONSTACK);
    return 0;
}
