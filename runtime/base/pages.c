#include "base.h"

#include <sys/mman.h>

#define ARENA_SIZE ((size_t)1 << 20)
#define ALIGNMENT 16
#define LISTED_MAPPINGS 65536

struct arena {
    _Alignas(ALIGNMENT) atomic_size_t used;
};

static struct arena *_Atomic current_arena;

/* A mapping that finds no slot here only makes a leak search miss more. */
static struct {
    _Atomic uintptr_t start;
    size_t size;
} own_mappings[LISTED_MAPPINGS];
static atomic_size_t listed_count;

/* Each thread adds two mappings, so a search from the start would take quadratic time. */
static atomic_size_t first_likely_free;

static void list(uintptr_t start, size_t size)
{
    for (size_t i = first_likely_free; i < LISTED_MAPPINGS; i++) {
        uintptr_t unused = 0;
        if (own_mappings[i].start ||
            !atomic_compare_exchange_strong(&own_mappings[i].start, &unused, start))
            continue;
        own_mappings[i].size = dc_round_up(size, DC_PAGE_SIZE);
        first_likely_free = i + 1;
        for (size_t count = listed_count;
             count <= i && !atomic_compare_exchange_weak(&listed_count, &count, i + 1);)
            continue;
        return;
    }
}

atomic_size_t dc_own_pages_size;
void (*dc_on_own_pages_change)(void);

static void account(size_t change)
{
    dc_own_pages_size += change;
    if (dc_on_own_pages_change)
        dc_on_own_pages_change();
}

void *dc_pages_map(size_t size)
{
    account(dc_round_up(size, DC_PAGE_SIZE));
    long pages = DC_SYSCALL(DC_SYS_MMAP, NULL, size, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1);
    if (dc_failed(pages)) {
        account(-dc_round_up(size, DC_PAGE_SIZE));
        return NULL;
    }
    list((uintptr_t)pages, size);
    return (void *)pages;
}

void dc_pages_adopt(uintptr_t start, size_t size)
{
    account(dc_round_up(size, DC_PAGE_SIZE));
    list(start, size);
}

void dc_pages_unmap(void *pages, size_t size)
{
    for (size_t i = listed_count; i-- > 0;)
        if (own_mappings[i].start == (uintptr_t)pages) {
            own_mappings[i].size = 0;
            own_mappings[i].start = 0;
            first_likely_free = dc_min(first_likely_free, i);
            break;
        }
    DC_SYSCALL(SYS_munmap, pages, size);
    account(-dc_round_up(size, DC_PAGE_SIZE));
}

void dc_for_each_own_mapping(void (*visit)(uintptr_t start, size_t size, void *context),
                             void *context)
{
    for (size_t i = 0; i < listed_count; i++)
        if (own_mappings[i].start)
            visit(own_mappings[i].start, own_mappings[i].size, context);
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
