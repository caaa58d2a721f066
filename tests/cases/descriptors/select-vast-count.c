// The kernel reads no more of a set than the descriptor table needs. qemu-user aborts instead.
// expect: clean
// stock: yes
// needs: kernel
#include "case.h"

int main(void)
{
    fd_set *set = calloc(1, sizeof *set);
    NEED(select(100000, set, NULL, NULL, &(struct timeval){0}) == 0);
    free(set);
    return 0;
}
