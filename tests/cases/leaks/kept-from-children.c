// ibv_fork_init keeps each registered buffer from children. A child's search steps over them.
// expect: clean
// options: --leak-check=summary
// stock: yes
// needs: kernel
#include "case.h"

void *buffers[8];

int main(void)
{
    int status, fd = scratch();
    for (int i = 0; i < 8; i++) {
        size_t size = (size_t)4096 << i;
        buffers[i] = memset(aligned_alloc(4096, size), 0, size);
        NEED(writev(fd, buffers[i], 1) == 0 && madvise(buffers[i], size, MADV_DONTFORK) == 0);
        NEED(writev(fd, buffers[i], 1) == 0);
    }
    if (fork() == 0)
        exit(0);
    return wait(&status) < 0 || status != 0;
}
