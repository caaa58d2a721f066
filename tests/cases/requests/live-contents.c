// Allocators keep links, headers and data in a chunk across the request that hands it out.
// expect: clean
// stock: yes
#include "case.h"
#include <defcheck.h>

struct chunk {
    struct chunk *next;
    char body[56];
};

/* Reading without a request is an error in checked code, but must find the right bytes. */
static int holds(const void *bytes, const void *expected, size_t size)
{
    DEFCHECK_DISABLE_ERROR_REPORTING;
    int is_same = memcmp(bytes, expected, size) == 0;
    DEFCHECK_ENABLE_ERROR_REPORTING;
    return is_same;
}

static void free_list(void)
{
    static struct chunk chunks[3] = {{chunks + 1}, {chunks + 2}, {NULL}};
    DEFCHECK_CREATE_MEMPOOL(chunks, 0, 0);
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 3; i++) {
            struct chunk *next = i < 2 ? chunks + i + 1 : NULL;
            DEFCHECK_MEMPOOL_ALLOC(chunks, chunks + i, sizeof *chunks);
            NEED(holds(chunks + i, &next, sizeof(void *)));
        }
        for (int i = 0; i < 3; i++)
            DEFCHECK_MEMPOOL_FREE(chunks, chunks + i);
    }
}

static const char data[64] = "data that an allocator carries across a free and an allocation";

static void reallocation(void)
{
    static _Alignas(8) char block[128], moved[128];
    DEFCHECK_MALLOCLIKE_BLOCK(block, 64, 0, 0);
    memcpy(block, data, 64);
    DEFCHECK_FREELIKE_BLOCK(block, 0);
    DEFCHECK_MALLOCLIKE_BLOCK(block, 128, 0, 0);
    NEED(holds(block, data, 64));
    memcpy(moved, data, 64);
    DEFCHECK_MALLOCLIKE_BLOCK(moved, 128, 0, 0);
    NEED(holds(moved, data, 64));
}

static void called_defined_afterwards(void)
{
    static _Alignas(8) char cached[64], zeros[64], no_bits[64];
    DEFCHECK_CREATE_MEMPOOL(cached, 0, 0);
    DEFCHECK_MEMPOOL_ALLOC(cached, cached, 64);
    DEFCHECK_MAKE_MEM_DEFINED(cached, 64);
    NEED(memcmp(cached, zeros, 64) == 0);
    memcpy(cached, data, 64);
    DEFCHECK_MEMPOOL_FREE(cached, cached);
    DEFCHECK_MEMPOOL_ALLOC(cached, cached, 64);
    DEFCHECK_SET_VBITS(cached, no_bits, 64);
    NEED(memcmp(cached, data, 64) == 0);
}

/* As Mesa's vc4 and v3d drivers do with a buffer in which the GPU has drawn black. */
static void mapping_of_a_buffer(void)
{
    static const char black[4096];
    int buffer = scratch();
    NEED(ftruncate(buffer, sizeof black) == 0);
    void *pixels = mmap(NULL, sizeof black, PROT_READ | PROT_WRITE, MAP_SHARED, buffer, 0);
    DEFCHECK_MALLOCLIKE_BLOCK(pixels, sizeof black, 0, 0);
    NEED(memcmp(pixels, black, sizeof black) == 0);
    NEED(munmap(pixels, sizeof black) == 0);
    DEFCHECK_FREELIKE_BLOCK(pixels, 0);
}

int main(void)
{
    mapping_of_a_buffer();
    free_list();
    reallocation();
    called_defined_afterwards();
    void *read_only = mmap(NULL, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    DEFCHECK_MALLOCLIKE_BLOCK(read_only, 4096, 0, 0);
    return 0;
}
