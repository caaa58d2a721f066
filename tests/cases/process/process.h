/* What the cases about a process's life share. */
#include "../case.h"

#include <pthread.h>

/* A syscall that only a trap can catch. */
static inline long bare_syscall(long number, long a, long b, long c)
{
#ifdef __x86_64__
    __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c) : "rcx", "r11", "memory");
    return number;
#else
    register long r0 __asm__("r0") = a;
    register long r1 __asm__("r1") = b;
    register long r2 __asm__("r2") = c;
    __asm__ volatile("mov ip, r7; mov r7, %3; svc 0; mov r7, ip"
                     : "+r"(r0)
                     : "r"(r1), "r"(r2), "r"(number)
                     : "ip", "memory");
    return r0;
#endif
}

static inline void trapped_call(void)
{
    NEED(bare_syscall(SYS_getppid, 0, 0, 0) == getppid());
}

static inline void trapped_bug(void)
{
    NEED(bare_syscall(SYS_write, scratch(), (long)fresh(64), 64) == 64);
}

static inline int status_of(pid_t child)
{
    int status;
    NEED(child > 0 && waitpid(child, &status, 0) == child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static inline void handle(int number, void (*handler)(int), int flags)
{
    struct sigaction action;
    memset(&action, 0, sizeof action);
    action.sa_handler = handler;
    action.sa_flags = flags;
    sigfillset(&action.sa_mask);
    NEED(sigaction(number, &action, NULL) == 0);
}

static inline int is_blocked(int number)
{
    sigset_t mask;
    NEED(pthread_sigmask(SIG_BLOCK, NULL, &mask) == 0);
    return sigismember(&mask, number);
}

static inline void change_mask(int how, int number)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    NEED(pthread_sigmask(how, &set, NULL) == 0);
}

static inline void block_everything(void)
{
    sigset_t all;
    sigfillset(&all);
    NEED(pthread_sigmask(SIG_BLOCK, &all, NULL) == 0);
}
