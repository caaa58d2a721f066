// Marking a vast reservation defined takes neither time nor memory.
// expect: clean
// stock: only
// needs: x86_64
#include "case.h"
#include <defcheck.h>
#include <sys/resource.h>

int main(void)
{
    size_t size = (size_t)1 << 40;
    char *reserved =
        mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    NEED(reserved != MAP_FAILED && DEFCHECK_MAKE_MEM_DEFINED(reserved, size));
    struct rusage usage;
    NEED(getrusage(RUSAGE_SELF, &usage) == 0 && usage.ru_maxrss < 128 << 10);
    return 0;
}
