// The trap holds in threads and handlers, under full masks and after fork. It reports once.
// expect: in_thread
// expect: in_handler
// expect: in_child
// expect: 4 errors from 4 contexts
// stock: only
// needs: kernel
// options: --trap-syscalls=yes
// libs: -fno-optimize-sibling-calls -fno-ipa-icf
#include "process.h"

static void *in_thread(void *unused)
{
    block_everything();
    trapped_bug();
    return unused;
}

static void in_handler(int number)
{
    trapped_bug();
    sink = number;
}

static __attribute__((noinline)) void in_child(void)
{
    trapped_bug();
}

int main(void)
{
    pid_t child = fork();
    if (child == 0) {
        in_child();
        _exit(0);
    }
    status_of(child);

    pthread_t thread;
    NEED(pthread_create(&thread, NULL, in_thread, NULL) == 0 && pthread_join(thread, NULL) == 0);
    handle(SIGUSR1, in_handler, 0);
    NEED(raise(SIGUSR1) == 0);
    NEED(write(scratch(), fresh(64), 64) == 64);
    return 0;
}
