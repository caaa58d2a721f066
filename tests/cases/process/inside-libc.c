// A call that libc makes by itself is checked with no trap, in threads too, and dlerror survives.
// expect: Syscall param sched_setaffinity(
// expect: 2 errors
// stock: yes
// libs: -pthread
#include "process.h"

#include <dlfcn.h>
#include <sched.h>

static void *pass_unset_mask(void *unused)
{
    block_everything();
    sched_setaffinity(-1, 8, fresh(8));
    return unused;
}

int main(void)
{
    NEED(!dlopen("libnothing.so", RTLD_NOW));
    NEED(fwrite("x", 1, 1, stdout) == 1 && dlerror());
    pthread_t thread;
    NEED(pthread_create(&thread, NULL, pass_unset_mask, NULL) == 0);
    NEED(pthread_join(thread, NULL) == 0);
    pass_unset_mask(NULL);
    return 0;
}
