// The search does not fault on a page that the kernel never gets to, even with signals blocked.
// expect: clean
// stock: yes
// needs: kernel
#include "case.h"

#define SIZE (4 << 20)

int main(void)
{
    sigset_t all;
    sigfillset(&all);
    int sink_fd = open("/dev/null", O_WRONLY);
    char *bytes = mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    NEED(bytes != MAP_FAILED && mprotect(bytes + SIZE / 2, 4096, PROT_NONE) == 0);
    NEED(write(sink_fd, bytes, SIZE) == SIZE);
    NEED(sigprocmask(SIG_BLOCK, &all, NULL) == 0 && write(sink_fd, bytes, SIZE) == SIZE);
    return 0;
}
