/* Every request, with the result that Memcheck documents. REQUEST(NAME) gives a macro's name. */
#include "case.h"

#define EXPECT_ERRORS(count) NEED(REQUEST(COUNT_ERRORS) == (errors += (count)))

static unsigned errors;

static void mark_and_check(void)
{
#ifdef __DEFCHECK__
    static _Alignas(int) char bytes[32] = "contents that must stay as is";
#else
    /* Stock code can make only the pattern undefined. */
    char *bytes = fresh(32);
    REQUEST(MAKE_MEM_DEFINED)(bytes, 32);
#endif
    unsigned char bits[4] = {0, 0x0f, 0xff, 0}, read_back[4];
    (void)REQUEST(MAKE_MEM_UNDEFINED)(bytes + 8, 8);
    NEED(!REQUEST(CHECK_MEM_IS_DEFINED)(bytes, 8) && !REQUEST(CHECK_MEM_IS_ADDRESSABLE)(bytes, 32));
    NEED(REQUEST(CHECK_MEM_IS_DEFINED)(bytes, 32) == (uintptr_t)(bytes + 8));
    NEED(REQUEST(CHECK_VALUE_IS_DEFINED)(((int *)bytes)[3]) == (uintptr_t)(bytes + 12));
    EXPECT_ERRORS(2);

    (void)REQUEST(MAKE_MEM_NOACCESS)(bytes + 12, 8);
    (void)REQUEST(MAKE_MEM_DEFINED_IF_ADDRESSABLE)(bytes, 32);
    NEED(!REQUEST(CHECK_MEM_IS_DEFINED)(bytes, 12));
    NEED(REQUEST(CHECK_MEM_IS_ADDRESSABLE)(bytes, 32) == (uintptr_t)(bytes + 12));
    NEED(REQUEST(GET_VBITS)(bytes + 12, read_back, 4) == 3);
    EXPECT_ERRORS(1);

    REQUEST(DISABLE_ERROR_REPORTING);
    NEED(write(scratch(), bytes, 32) == 32);
    REQUEST(ENABLE_ERROR_REPORTING);
    EXPECT_ERRORS(0);

    (void)REQUEST(MAKE_MEM_DEFINED)(bytes, 32);
    NEED(!REQUEST(CHECK_MEM_IS_DEFINED)(bytes, 32));
#ifdef __DEFCHECK__
    NEED(!strcmp(bytes, "contents that must stay as is"));
#else
    memset(bits, 0xff, sizeof bits);
#endif
    NEED(REQUEST(SET_VBITS)(bytes, bits, 4) == 1 && REQUEST(GET_VBITS)(bytes, read_back, 4) == 1);
    NEED(!memcmp(bits, read_back, 4));
}

static void allocate_blocks(void)
{
    static _Alignas(8) char arena[256];
    char *block = arena + 16;
    REQUEST(MALLOCLIKE_BLOCK)(block, 24, 8, 0);
    NEED(REQUEST(CHECK_MEM_IS_DEFINED)(block, 24) == (uintptr_t)block);
    NEED(REQUEST(CHECK_MEM_IS_ADDRESSABLE)(block, 25) == (uintptr_t)(block + 24));
    REQUEST(RESIZEINPLACE_BLOCK)(block, 24, 44, 8);
    NEED(!REQUEST(CHECK_MEM_IS_ADDRESSABLE)(block, 44));
    REQUEST(FREELIKE_BLOCK)(block, 8);
    NEED(write(scratch(), block, 44) == 44);
    REQUEST(FREELIKE_BLOCK)(block, 8);
    EXPECT_ERRORS(4);
}

static void allocate_from_pool(void)
{
    static char arena[256], pool, moved_pool;
    REQUEST(CREATE_MEMPOOL)(&pool, 0, 1);
    REQUEST(MOVE_MEMPOOL)(&pool, &moved_pool);
    NEED(!REQUEST(MEMPOOL_EXISTS)(&pool) && REQUEST(MEMPOOL_EXISTS)(&moved_pool));
    for (size_t offset = 0; offset < 128; offset += 32)
        REQUEST(MEMPOOL_ALLOC)(&moved_pool, arena + offset, 32);
    NEED(!REQUEST(CHECK_MEM_IS_DEFINED)(arena, 128));
    REQUEST(MEMPOOL_TRIM)(&moved_pool, arena, 80);
    NEED(REQUEST(CHECK_MEM_IS_ADDRESSABLE)(arena, 128) == (uintptr_t)(arena + 80));
    REQUEST(MEMPOOL_CHANGE)(&moved_pool, arena + 32, arena + 40, 24);
    REQUEST(MEMPOOL_FREE)(&moved_pool, arena + 40);
    NEED(REQUEST(CHECK_MEM_IS_ADDRESSABLE)(arena, 64) == (uintptr_t)(arena + 40));
    REQUEST(DESTROY_MEMPOOL)(&moved_pool);
    NEED(REQUEST(CHECK_MEM_IS_ADDRESSABLE)(arena, 1) == (uintptr_t)arena);
    NEED(!REQUEST(MEMPOOL_EXISTS)(&moved_pool));
    EXPECT_ERRORS(3);
}

static void exercise_requests(void)
{
    mark_and_check();
    allocate_blocks();
    allocate_from_pool();
}
