/* Signals find a busy thread anywhere. It must compute the same, and never be seen outside a
 * module. */
#include "paint.h"

#include <signal.h>
#include <sys/time.h>
#include <ucontext.h>
#include <valgrind/memcheck.h>

#define SIGNALS 1500

static volatile int signals, strays, is_busy;

static void look(int number, siginfo_t *info, void *context)
{
    const mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
    struct dl_find_object object;
    (void)number, (void)info;
#ifdef __arm__
    strays += is_busy && _dl_find_object((void *)machine->arm_pc, &object) != 0;
#else
    strays += is_busy && _dl_find_object((void *)machine->gregs[REG_RIP], &object) != 0;
#endif
    signals++;
}

#define ADD(name, size)                                \
    static OPAQUE int name(int a, int b, int c, int d) \
    {                                                  \
        volatile int words[size];                      \
        words[a & 3] = a + b;                          \
        return words[a & 3] + c + d + (*pattern == 0); \
    }

ADD(small, 8)
ADD(medium, 60)
ADD(large, 1100)

static OPAQUE int with_request(int a, int b, int c, int d)
{
    if (a % 16 == 0)
        (void)VALGRIND_MAKE_MEM_DEFINED(&a, sizeof a);
    return a + b + c + d;
}

int main(void)
{
    find_pattern();
    sigaction(SIGALRM, &(struct sigaction){.sa_sigaction = look, .sa_flags = SA_SIGINFO}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, NULL);
    int wrong = 0;
    is_busy = 1;
    for (int i = 0; signals < SIGNALS; i = (i + 1) % 1000)
        wrong +=
            small(i, 1, 2, i) + medium(i, 3, i, 4) + large(i, i, 5, 6) + with_request(i, 7, 8, 9) !=
            7 * i + 45;
    is_busy = 0;
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    printf("%d wrong, %d strays\n", wrong, strays);
    return 0;
}
