// Another thread may own pages the moment that they are unmapped, and its marks must last. Here a
// userfaultfd holds the unmapping thread in the kernel meanwhile.
// expect: 2 errors from 1 contexts
// stock: only
// needs: kernel
#include "footprint.h"
#include <defcheck.h>
#include <linux/userfaultfd.h>
#include <poll.h>
#include <pthread.h>

static char *pages;

static void *give_up(void *by_mremap)
{
    if (by_mremap)
        NEED(mremap(pages, 2 * PAGE, PAGE, 0) == pages);
    else
        NEED(munmap(pages + PAGE, PAGE) == 0);
    return NULL;
}

static char *map(void *address, size_t size)
{
    return mmap(address, size, PROT_READ | PROT_WRITE,
                MAP_PRIVATE | MAP_ANONYMOUS | (address ? MAP_FIXED_NOREPLACE : 0), -1, 0);
}

static void race(void *by_mremap)
{
    pages = map(NULL, 2 * PAGE);
    char *second = pages + PAGE;
    int events = (int)syscall(SYS_userfaultfd, O_NONBLOCK | UFFD_USER_MODE_ONLY);
    struct uffdio_api api = {.api = UFFD_API, .features = UFFD_FEATURE_EVENT_UNMAP};
    struct uffdio_register range = {{(uintptr_t)pages, 2 * PAGE}, UFFDIO_REGISTER_MODE_MISSING};
    int can_hold = !ioctl(events, UFFDIO_API, &api) && !ioctl(events, UFFDIO_REGISTER, &range);
    pthread_t thread;
    NEED(pthread_create(&thread, NULL, give_up, by_mremap) == 0);
    NEED(can_hold ? poll(&(struct pollfd){events, POLLIN}, 1, -1) == 1
                  : !pthread_join(thread, NULL));
    NEED(map(second, PAGE) == second);
    DEFCHECK_MAKE_MEM_NOACCESS(second + 16, 16);
    struct uffd_msg event;
    NEED(!can_hold || (read(events, &event, sizeof event) > 0 && !pthread_join(thread, NULL)));
    NEED(write(scratch(), second + 16, 16) == 16);
}

int main(void)
{
    for (volatile uintptr_t way = 0; way < 2; way++)
        race((void *)way);
    return 0;
}
