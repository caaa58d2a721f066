// Handlers that jump out of waiting calls leave nothing behind.
// expect: clean
// stock: yes
// needs: kernel
// options: --verify-specs=no
#include "process.h"

#include <setjmp.h>

static sigjmp_buf escape;

static void jump(int number)
{
    siglongjmp(escape, number);
}

static long mapped_pages(void)
{
    char text[64] = "";
    int fd = open("/proc/self/statm", O_RDONLY);
    NEED(read(fd, text, sizeof text - 1) > 0 && close(fd) == 0);
    return strtol(text, NULL, 10);
}

static void jump_often(int times)
{
    for (volatile int i = 0; i < times; i++)
        if (!sigsetjmp(escape, 1)) {
            if (i % 2)
                kill(getpid(), SIGUSR1);
            else
                raise(SIGUSR1);
            exit(3);
        }
}

int main(void)
{
    handle(SIGUSR1, jump, 0);
    jump_often(10);
    long before = mapped_pages();
    jump_often(1000);
    NEED(mapped_pages() - before < 256);
    return 0;
}
