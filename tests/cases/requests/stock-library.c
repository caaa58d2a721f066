// Valgrind's requests work in a library that was not rebuilt: one excuses, and three find errors.
// expect: Uninitialised byte(s) found during client check request
// expect: Unaddressable byte(s) found during client check request
// expect: Syscall param write(buf)
// expect: ERROR SUMMARY: 3 errors
// stock: yes
#include "case.h"
void use_annotations(int fd, char *unset);

#ifdef LIBRARY
#include <sys/random.h>
#include <valgrind/memcheck.h>

/* The second frame lies where the first one did, and looks the same. */
static __attribute__((noinline)) void forbid_or_fill(int fills)
{
    char buffer[64];
    if (fills)
        NEED(getrandom(buffer, sizeof buffer, 0) == sizeof buffer);
    else
        (void)VALGRIND_MAKE_MEM_NOACCESS(buffer, sizeof buffer);
}

void use_annotations(int fd, char *unset)
{
    static char arena[256] __attribute__((aligned(16)));
    volatile double before = fd;
    double kept = before * 1.5;
    errno = EXDEV;
    NEED(RUNNING_ON_VALGRIND == 1);
    NEED(VALGRIND_CHECK_MEM_IS_DEFINED(unset, 32) == (uintptr_t)unset);
    NEED(errno == EXDEV && kept == before * 1.5);
    (void)VALGRIND_MAKE_MEM_DEFINED(unset, 32);
    NEED(write(fd, unset, 32) == 32);

    forbid_or_fill(sink);
    forbid_or_fill(!sink);

    VALGRIND_CREATE_MEMPOOL(arena, 0, 0);
    VALGRIND_MEMPOOL_ALLOC(arena, arena + 64, 64);
    NEED(write(fd, arena + 64, 64) == 64);
    VALGRIND_MEMPOOL_FREE(arena, arena + 64);
    NEED(VALGRIND_CHECK_MEM_IS_ADDRESSABLE(arena + 64, 64));
    NEED(VALGRIND_DO_CLIENT_REQUEST_EXPR(42, 0x7777, 0, 0, 0, 0, 0) == 42);
}
#else
int main(void)
{
    use_annotations(scratch(), fresh(32));
    return 0;
}
#endif
