// Unwinders have the kernel fetch from a page, whatever it holds, to learn that it is there.
// expect: clean
// stock: yes
#include "unwinder.h"

int main(void)
{
    probe_like_libunwind();
    NEED(syscall(SYS_rt_sigprocmask, -1, fresh(8), NULL, 8) == -1 && errno == EINVAL);
    return 0;
}
