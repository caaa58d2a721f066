// A child shares its parent's pattern. Once the kernel has brought its unset bytes, they are data.
// expect: not wrong count
// expect: ERROR SUMMARY: 4 errors
// stock: yes
#include "unset.h"
#include <sys/epoll.h>

/* Has a child send zeros with a hole, and reads them in steps. */
static char *received(size_t size, size_t offset, size_t length, size_t step)
{
    int ends[2];
    NEED(pipe(ends) == 0);
    if (fork() == 0) {
        DEFCHECK_DISABLE_ERROR_REPORTING;
        NEED(write(ends[1], with_hole(size, offset, length), size) == (ssize_t)size);
        _exit(0);
    }
    NEED(wait(NULL) > 0);
    char *bytes = calloc(1, size);
    for (size_t done = 0; done < size; done += step)
        NEED(read(ends[0], bytes + done, step) == (ssize_t)step);
    return bytes;
}

static void pass_on(const char *bytes, size_t size)
{
    static char copy[512];
    FILE *file = fdopen(scratch(), "w");
    SILENT(emit(bytes, size));
    SILENT(emit(stock_copy(copy + 3, bytes, size), size));
#ifndef __DEFCHECK__
    /* The copy changes no unset byte of this block, and so leaves their marks. */
    SILENT(emit(stock_copy(fresh(size), bytes, size), size));
#endif
    SILENT(fwrite(bytes, 1, size, file); fclose(file));
}

/* The kernel does not look at an event's data, and hands it back as it was. */
static void through_epoll(void)
{
    struct epoll_event event = {.events = EPOLLOUT}, ready = {0};
    int poller = epoll_create1(0), fd = socket(AF_UNIX, SOCK_DGRAM, 0);
    put_unset(&event.data, 0, sizeof event.data);
    NEED(epoll_ctl(poller, EPOLL_CTL_ADD, fd, &event) == 0 &&
         epoll_wait(poller, &ready, 1, 0) == 1);
    SILENT(emit(&ready.data, sizeof ready.data));
    REPORTED(emit(&event.data, sizeof event.data));
}

static void through_shared_memory(void)
{
    char *page = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (fork() == 0)
        _exit(!put_unset(page + 64, 0, 64));
    NEED(wait(NULL) > 0);
    SILENT(emit(page, 4096); emit(page + 64, 8));
    NEED(mmap(page, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0));
    REPORTED(emit(put_unset(page + 64, 0, 64), 64));
}

int main(void)
{
    through_epoll();
    through_shared_memory();
    pass_on(received(8, 1, 3, 8), 8);
    pass_on(received(24, 12, 4, 1), 24);
    REPORTED(emit(with_hole(64, 16, 32), 64));

    static char part[20];
    char *bytes = received(256, 16, 200, 64);
    pass_on(bytes, 256);
    SILENT(emit(stock_copy(part, bytes, sizeof part), sizeof part));
    REPORTED(emit(with_hole(64, 9, 7), 64));
    return 0;
}
