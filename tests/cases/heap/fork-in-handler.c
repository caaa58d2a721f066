// A signal handler forks while its thread is allocating. The child goes on from there.
// expect: clean
// options: -q --freelist-vol=0
// stock: only
// needs: kernel
#include "case.h"
#include <malloc.h>
#include <sys/time.h>

enum {
    FORKS = 300
};

static volatile sig_atomic_t forks, is_child, failures;

static void tick(int number)
{
    int status = 0;
    if (number && fork() == 0) {
        is_child = 1;
        return;
    }
    failures += number && (wait(&status) < 0 || status != 0);
    if (++forks < FORKS)
        setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 300}, NULL);
}

int main(void)
{
    signal(SIGALRM, tick);
    tick(0);
    for (size_t round = 0; forks < FORKS; round++) {
        int was_child = is_child;
        free(fresh(round % 64 ? 20000 : round % 128 ? 300000 : 40 << 20));
        sink = (int)mallinfo2().arena;
        if (was_child)
            _exit(0);
    }
    return failures != 0;
}
