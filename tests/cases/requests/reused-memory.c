// Marks do not outlast a write by stock code, or the frame that they were made in.
// expect: clean
// stock: yes
#include "case.h"
#include <defcheck.h>

__attribute__((noinline)) static void use_frame(int fd, int forbid)
{
    char local[64];
    memset(local, forbid, sizeof local);
    NEED(write(fd, local, sizeof local) > 0);
    if (forbid)
        DEFCHECK_MAKE_MEM_NOACCESS(local, sizeof local);
}

int main(void)
{
    static char pooled[64];
    int fd = scratch();
    DEFCHECK_MAKE_MEM_UNDEFINED(pooled, sizeof pooled);
    strncpy(pooled, "mostly the same zeros", sizeof pooled);
    NEED(write(fd, pooled + 40, 24) > 0);
    use_frame(fd, 1);
    use_frame(fd, 0);
    return 0;
}
