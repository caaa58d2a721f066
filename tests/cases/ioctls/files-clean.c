// Requests that any file takes, and those of the random device and of namespaces.
// expect: clean
// expect: not unhandled
// needs: kernel
#include "../../console/requests.h"

#include <linux/fiemap.h>
#include <linux/fs.h>
#include <linux/nsfs.h>
#include <linux/random.h>

int main(void)
{
    int file = scratch();
    GIVES(file, FIONREAD, int);
    GIVES(file, FIGETBSZ, int);
    GIVES(file, FIOQSIZE, int64_t);
    ASK(file, FIONBIO, &(int){1});
    ASK(file, FIOCLEX, 0);
    GIVES(must_succeed("urandom", open("/dev/urandom", O_RDONLY)), RNDGETENTCNT, int);
    GIVES(must_succeed("ns", open("/proc/self/ns/user", O_RDONLY)), NS_GET_OWNER_UID, uid_t);

    /* Not every file system has these. The flags are an int, although the number says long. */
    int *flags = NEW(int);
    if (ioctl(file, FS_IOC_GETFLAGS, flags) == 0)
        ASK(file, FS_IOC_SETFLAGS, flags);
    ioctl(scratch(), FICLONE, file);
    struct fiemap *map = NEW(struct fiemap);
    map->fm_start = map->fm_flags = map->fm_extent_count = 0;
    map->fm_length = FIEMAP_MAX_OFFSET;
    if (ioctl(file, FS_IOC_FIEMAP, map) == 0)
        USE(map->fm_mapped_extents);
    return 0;
}
