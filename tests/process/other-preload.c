/* Another preloaded library, which pretends that every file belongs to user 1234. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <sys/stat.h>

int statx(int dirfd, const char *path, int flags, unsigned mask, struct statx *buf)
{
    int result = ((__typeof__(statx) *)dlsym(RTLD_NEXT, "statx"))(dirfd, path, flags, mask, buf);
    buf->stx_uid = 1234;
    return result;
}
