// Blocks of every size and history take advice as anonymous memory does.
// expect: clean
// options: -q
// stock: only
// needs: kernel
#include "footprint.h"

static int can_write(char *byte)
{
    int fd = open("/dev/zero", O_RDONLY), result = read(fd, byte, 1) == 1;
    close(fd);
    return result;
}

static void discard(char *pages, size_t size)
{
    NEED(madvise(pages + PAGE, size - PAGE, MADV_DONTNEED) == 0);
    NEED(is_all(pages, PAGE, 1) && is_all(pages + PAGE, size - PAGE, 0));
}

static void discard_locked(char *pages, size_t size)
{
    (void)size;
    NEED(mlock(pages, PAGE) == 0);
    NEED(madvise(pages, PAGE, MADV_DONTNEED) == -1 && errno == EINVAL && is_all(pages, PAGE, 1));
    NEED(madvise(pages, PAGE, MADV_DONTNEED_LOCKED) == 0 && is_all(pages, PAGE, 0));
    NEED(madvise(pages, PAGE, MADV_DONTNEED) == -1);
}

static void discard_protected(char *pages, size_t size)
{
    NEED(mprotect(pages, size, PROT_READ) == 0 && madvise(pages, size, MADV_DONTFORK) == 0);
    NEED(madvise(pages, size, MADV_DONTNEED) == 0 && is_all(pages, size, 0) && !can_write(pages));
    NEED(HOLDS_IN_CHILD(msync(pages, PAGE, MS_ASYNC) == -1));
}

static void free_lazily(char *pages, size_t size)
{
    NEED(madvise(pages, size, MADV_FREE) == 0 &&
         (is_all(pages, PAGE, 0) || is_all(pages, PAGE, 1)));
    NEED(madvise(pages, size, MADV_REMOVE) == -1 && errno == EINVAL);
    NEED(madvise(pages + 1, PAGE, MADV_DONTNEED) == -1 && errno == EINVAL);
}

static void wipe_on_fork(char *pages, size_t size)
{
    NEED(madvise(pages, size, MADV_WIPEONFORK) == 0 && is_all(pages, 2 * PAGE, 1));
    NEED(HOLDS_IN_CHILD(is_all(pages, size, 0)));
}

static void protect(char *pages, size_t size)
{
    NEED(mprotect(pages, size, PROT_NONE) == 0);
}

static void map_over(char *pages, size_t size)
{
    NEED(mmap(pages, size, PROT_READ, MAP_SHARED | MAP_FIXED, scratch(), 0) == pages);
}

static void move_away(char *pages, size_t size)
{
    char *moved = mremap(pages, size, size, MREMAP_MAYMOVE | MREMAP_DONTUNMAP, NULL);
    NEED(moved != MAP_FAILED && is_all(moved, 2 * PAGE, 1) && is_all(pages, size, 0));
    NEED(munmap(moved, size) == 0);
}

/* Linux 6.13 added these. */
static void advise_by_descriptor(char *pages, size_t size)
{
    enum {
        GUARD_INSTALL = 102,
        GUARD_REMOVE
    };
    int self = (int)syscall(SYS_pidfd_open, getpid(), 0);
    if (syscall(SYS_process_madvise, self, &(struct iovec){pages, PAGE}, 1, MADV_DONTNEED, 0) > 0)
        NEED(is_all(pages, PAGE, 0));
    close(self);
    if (madvise(pages, size, GUARD_INSTALL) == 0)
        NEED(!can_write(pages) && madvise(pages + PAGE, PAGE, GUARD_REMOVE) == 0 &&
             is_all(pages + PAGE, PAGE, 0));
}

/* Enough of them to pass the quarantines. */
static void use_next_blocks(size_t size)
{
    char *blocks[160];
    size_t count = size < 64 * KIB ? 160 : size < 4 * MIB ? 12 : 2;
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < count; i++)
            memset(blocks[i] = aligned_alloc(PAGE, size), 2, 2 * PAGE);
        NEED(HOLDS_IN_CHILD(({
            size_t i = 0;
            while (i < count && is_all(blocks[i], 2 * PAGE, 2))
                i++;
            i == count;
        })));
        for (size_t i = 0; i < count; i++)
            free(blocks[i]);
    }
}

int main(void)
{
    void (*const trials[])(char *, size_t) = {discard,     discard_locked, discard_protected,
                                              free_lazily, wipe_on_fork,   protect,
                                              map_over,    move_away,      advise_by_descriptor};
    const size_t sizes[] = {2 * PAGE, 128 * KIB, MIB, 6 * MIB};
    for (size_t s = 0; s < sizeof sizes / sizeof *sizes; s++)
        for (size_t t = 0; t < sizeof trials / sizeof *trials; t++) {
            /* The neighbours keep the block's span in use. */
            char *volatile before = aligned_alloc(PAGE, sizes[s]);
            char *pages = memset(aligned_alloc(PAGE, sizes[s]), 1, 2 * PAGE);
            char *volatile after = aligned_alloc(PAGE, sizes[s]);
            trials[t](pages, sizes[s]);
            free(pages);
            use_next_blocks(sizes[s]);
            free(before);
            free(after);
        }
    return 0;
}
