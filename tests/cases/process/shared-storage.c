// A child of a bare clone shares its parent's thread-local storage, and both make calls at once.
// expect: clean
// stock: yes
// needs: kernel
#include "process.h"

#include <sched.h>

static int make_calls(void *size)
{
    int ends[2];
    char bytes[16] = "";
    if (pipe(ends) != 0)
        return 1;
    for (int i = 0; i < 3000; i++)
        if (write(ends[1], bytes, (size_t)size) != (long)size || getpgid(0) <= 0 ||
            read(ends[0], bytes, sizeof bytes) != (long)size)
            return 1;
    return 0;
}

int main(void)
{
    static _Alignas(16) char stack[1 << 16];
    pid_t child = clone(make_calls, stack + sizeof stack, CLONE_VM | SIGCHLD, (void *)3);
    NEED(make_calls((void *)5) == 0 && status_of(child) == 0);
    return 0;
}
