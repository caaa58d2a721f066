// mlockall locks the program's memory, present and future, and not the shadow. munlockall and
// fork end that.
// expect: clean
// stock: yes
// needs: kernel
#include "footprint.h"

static char variable;

static int is_locked(const void *address)
{
    return msync((void *)((uintptr_t)address & -PAGE), PAGE, MS_INVALIDATE) == -1 && errno == EBUSY;
}

static char *map(void)
{
    return mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static int locks_present_memory(void)
{
    char local, *small = fresh(100), *large = fresh(300000), *mapped = map();
    NEED(mlockall(MCL_CURRENT) == 0);
    return is_locked(&local) && is_locked(&variable) && is_locked(small) && is_locked(mapped) &&
           is_resident(mapped) && is_locked(large + 200000) && is_locked(stdout) &&
           !is_locked(map());
}

/* The usual limit, for a user with no right to exceed it. */
static void give_up_rights(void)
{
    struct rlimit limit;
    NEED(getrlimit(RLIMIT_MEMLOCK, &limit) == 0);
    limit.rlim_cur = limit.rlim_max < 8 * MIB ? limit.rlim_max : 8 * MIB;
    NEED(setrlimit(RLIMIT_MEMLOCK, &limit) == 0 && (geteuid() != 0 || setuid(65534) == 0));
}

int main(void)
{
    /* Where there is no /proc. */
    NEED(HOLDS_IN_CHILD(chroot("/dev") != 0 || locks_present_memory()));
    give_up_rights();
    NEED(locks_present_memory() && status_figure("VmLck") < 8 * MIB);

    NEED(mlockall(MCL_FUTURE) == 0 && is_locked(&variable));
    NEED(is_locked(map()) && is_resident(map()) && is_locked((char *)sbrk(2 * PAGE) + PAGE));
    char *large = fresh(MIB);
    NEED(is_locked(fresh(3000)) && is_locked(large + MIB - 1) && is_locked(calloc(1, 300000)));
    free(large);
    void *volatile too_much = malloc(64 * MIB);
    NEED(!too_much && errno == ENOMEM);
    NEED(mmap(NULL, 64 * MIB, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED &&
         errno == EAGAIN);
    NEED(HOLDS_IN_CHILD(!is_locked(map()) && !is_locked(fresh(MIB))));

    NEED(mlockall(MCL_FUTURE | MCL_ONFAULT) == 0 && is_locked(map()) && !is_resident(map()));
    NEED(munlockall() == 0 && !is_locked(map()) && !is_locked(fresh(MIB)));
    NEED(status_figure("VmLck") == 0);
    char *secret = map();
    NEED(mlock(secret, PAGE) == 0 && fresh(64 * MIB));
    NEED(mlockall(MCL_CURRENT) == -1 && errno == ENOMEM);
    NEED(is_locked(secret) && !is_locked(&variable));
    return 0;
}
