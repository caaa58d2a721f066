// Hooks on libc's munmap and madvise hear of each page before the heap gives it up. They may
// allocate and free under a lock of their own, and malloc never calls them. The hooks here read
// freed blocks, so the case is not built checked.
// expect: clean
// stock: only
// needs: kernel
#include "footprint.h"
#include <dlfcn.h>
#include <malloc.h>

enum {
    COUNT = 600,
    MARK = 0x5a
};

/* A byte in each block, until a hook has heard of it. */
static volatile char *volatile watched[COUNT];
static volatile int is_locked, calls;

/* Freed memory that is handed out again is overwritten. */
static void *unwatch(char *block, size_t size)
{
    for (size_t i = 0; i < COUNT; i++)
        if (watched[i] >= block && watched[i] < block + size)
            watched[i] = NULL;
    return block;
}

static long hear(long number, char *start, size_t size, int advice)
{
    NEED(!is_locked);
    is_locked = 1;
    calls++;
    for (size_t i = 0; i < COUNT; i++)
        if (watched[i] >= start && watched[i] < start + size) {
            NEED(*watched[i] == MARK);
            watched[i] = NULL;
        }
    free(unwatch(fresh(20000), 20000));
    is_locked = 0;
    return syscall(number, start, size, advice);
}

static int on_munmap(void *start, size_t size)
{
    return (int)hear(SYS_munmap, start, size, 0);
}

static int on_madvise(void *start, size_t size, int advice)
{
    return (int)hear(SYS_madvise, start, size, advice);
}

static void divert(const char *name, void *hook)
{
    uintptr_t entry = (uintptr_t)dlsym(dlopen("libc.so.6", RTLD_NOW), name);
#ifdef __x86_64__
    char *code = (char *)entry, jump[] = "\x49\xbb--------\x41\xff\xe3"; /* jmp through %r11 */
    memcpy(jump + 2, &hook, sizeof hook);
#else
    char *code = (char *)(entry & ~1), jump[] = "\xdf\xf8\x00\xf0----"; /* ldr.w pc, [pc] */
    NEED(entry % 4 == 1);
    memcpy(jump + 4, &hook, sizeof hook);
#endif
    NEED(!mprotect((void *)(entry & -PAGE), 2 * PAGE, PROT_READ | PROT_WRITE | PROT_EXEC));
    memcpy(code, jump, sizeof jump - 1);
    __builtin___clear_cache(code, code + sizeof jump);
}

static void expect_none_lost(void)
{
    for (size_t i = 0; i < COUNT; i++) {
        NEED(!watched[i] || (is_resident(watched[i]) && *watched[i] == MARK));
        watched[i] = NULL;
    }
}

static void try_size(size_t size, size_t count)
{
    static char *blocks[COUNT];
    int calls_before = calls;
    for (size_t i = 0; i < count; i++)
        blocks[i] = i % 2 ? fresh(size) : calloc(1, size);
    NEED(calls == calls_before);
    for (size_t i = 0; i < count; i++)
        *(watched[i] = blocks[i] + size - 1) = MARK;
    if (size >= MIB) {
        blocks[0] = realloc(blocks[0], size / 4);
        blocks[1] = unwatch(realloc(blocks[1], size * 2), size * 3);
    }
    for (size_t i = 0; i < count; i++)
        if (i % 4 != 3)
            free(blocks[i]);
    malloc_trim(0);
    expect_none_lost();
    for (size_t i = 3; i < count; i += 4)
        free(blocks[i]);
}

static void try_sizes(void)
{
    try_size(9000, COUNT);
    try_size(100000, 300);
    try_size(MIB, 20);
    try_size(40 * MIB, 2);
}

int main(void)
{
    divert("munmap", on_munmap);
    try_sizes();
    NEED(calls > 0);
    divert("madvise", on_madvise);
    try_sizes();
    NEED(calls > 100);
    return 0;
}
