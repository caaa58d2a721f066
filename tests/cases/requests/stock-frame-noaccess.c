// A stock frame that was called NOACCESS ends, and the next one there is painted just as it was.
// expect: clean
// stock: only
#include "case.h"
#include <defcheck.h>
#include <sys/random.h>

static __attribute__((noinline)) void forbid_or_fill(int fills)
{
    char buffer[64];
    if (fills)
        NEED(getrandom(buffer, sizeof buffer, 0) == sizeof buffer);
    else
        DEFCHECK_MAKE_MEM_NOACCESS(buffer, sizeof buffer);
}

int main(void)
{
    forbid_or_fill(sink);
    forbid_or_fill(!sink);
    return 0;
}
