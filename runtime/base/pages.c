#include "internal/base.h"

#include <sys/mman.h>

#define ARENA_SIZE ((size_t)1 << 20)
#define ALIGNMENT 16

struct arena {
    _Alignas(ALIGNMENT) atomic_size_t used;
};

static struct arena *_Atomic current_arena;

void *dc_pages_map(size_t size)
{
    long pages = DC_SYSCALL(DC_SYS_MMAP, NULL, size, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1);
    return dc_failed(pages) ? NULL : (void *)pages;
}

void dc_pages_unmap(void *pages, size_t size)
{
    DC_SYSCALL(SYS_munmap, pages, size);
}

void *dc_allocate_forever(size_t size)
{
    if (size > ARENA_SIZE / 8)
        return dc_pages_map(size);
    size = dc_round_up(size, ALIGNMENT);
    for (;;) {
        struct arena *arena = atomic_load(&current_arena);
        if (arena) {
            size_t offset = atomic_fetch_add(&arena->used, size);
            if (offset <= ARENA_SIZE - size)
                return (char *)arena + offset;
        }
        struct arena *next = dc_pages_map(ARENA_SIZE);
        if (!next)
            return NULL;
        next->used = sizeof *next;
        if (!atomic_compare_exchange_strong(&current_arena, &arena, next))
            dc_pages_unmap(next, ARENA_SIZE);
    }
}
