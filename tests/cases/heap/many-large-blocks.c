// Many blocks that are hardly touched cost little memory and few mappings, and are still unset.
// expect: 10 errors from
// expect: not only in their first page
// stock: yes
// needs: kernel
#include "footprint.h"

enum {
    MOST = 20000
};

/* A checked build's blocks have a fence at each end. */
#ifdef __DEFCHECK__
#define PAGES_EACH 6
#else
#define PAGES_EACH 4
#endif

/* armhf cannot ask which pages were touched, so it reads some of the pattern's shared ones. */
#define RESIDENT (sizeof(void *) == 8 ? "VmRSS" : "RssAnon")

static volatile char *blocks[MOST];

static void try_size(size_t size, size_t count, int fd)
{
    size_t before = status_figure(RESIDENT);
    for (size_t i = 0; i < count; i++) {
        free(fresh(size));
        *(blocks[i] = fresh(size)) = 1;
        NEED(write(fd, (char *)blocks[i], 1) == 1);
    }
    NEED(status_figure(RESIDENT) < before + 64 * MIB + count * PAGES_EACH * PAGE);
    NEED(write(fd, (char *)blocks[count - 1] + size / 2, 16) == 16);
    for (size_t i = 0; i < count; i += 2) {
        free((char *)blocks[i]);
        NEED(blocks[i] = calloc(1, size));
    }
    NEED(count_mappings() < 12000);
    NEED(write(fd, (char *)blocks[1] + size - 16, 16) == 16);
    for (size_t i = 0; i < count; i++)
        free((char *)blocks[i]);
}

int main(void)
{
    int fd = open("/dev/null", O_WRONLY);
    size_t room = sizeof(void *) == 8 ? 6000 * MIB : 150 * MIB;
    try_size(50000, room / 500000, fd);
    try_size(200000, room / 400000, fd);
    try_size(300000, room / 320000 < MOST ? room / 320000 : MOST, fd);
    try_size(3 * MIB, room / (3 * MIB), fd);
    try_size(32 * MIB, sizeof(void *) == 8 ? 800 : 4, fd);
    return 0;
}
