// libunwind's probe is hidden only by default.
// expect: Syscall param write(buf) points to uninitialised
// expect: Syscall param write(buf) points to unaddressable
// options: --default-suppressions=no
#include "unwinder.h"

int main(void)
{
    probe_like_libunwind();
    return 0;
}
