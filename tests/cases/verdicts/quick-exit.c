// quick_exit gives the summary after its handlers, even if libc's own calls are not checked.
// expect: ERROR SUMMARY: 1 errors
// options: --trap-syscalls=no
// stock: yes
#include "case.h"

static void send_unset(void)
{
    NEED(write(scratch(), fresh(64), 64) == 64);
}

int main(void)
{
    at_quick_exit(send_unset);
    quick_exit(0);
}
