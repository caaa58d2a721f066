// Loads and stores heed NOACCESS ranges and annotated pools, and a store does not end the mark.
// expect: not wrong count
// expect: 0 bytes after a block of size 24 alloc'd
// expect: 1 bytes before a block of size 24 alloc'd
// expect: Mismatched free()
// expect: 4 bytes inside a block of size 24 free'd
// expect: inside variable 'buffer'
#include "tries.h"
#include <pthread.h>
#include <setjmp.h>

static jmp_buf back;

static void try_range(volatile char *bytes)
{
    DEFCHECK_MAKE_MEM_NOACCESS(bytes + 8, 8);
    SILENT(bytes[7] = bytes[16] = 1);
    REPORTED(sink = bytes[8]);
    REPORTED(memset((void *)bytes, 0, (size_t)(sink & 0) + 100));
    DEFCHECK_MAKE_MEM_NOACCESS(bytes + 8, 8);
    REPORTED(bytes[15] = 1);
    DEFCHECK_MAKE_MEM_UNDEFINED(bytes + 8, 8);
    SILENT(bytes[15] = 1);
}

static __attribute__((noinline)) void leave_marks_or_write(int leaves)
{
    char zeros[256] = {0};
    if (leaves) {
        DEFCHECK_MAKE_MEM_NOACCESS(zeros, sizeof zeros);
        longjmp(back, 1);
    }
    ((volatile char *)zeros)[100] = 0;
}

static void *try_in_thread(void *bytes)
{
    try_range(bytes);
    return NULL;
}

/* Memory just above a thread's stack is no frame, so its marks last. */
static void try_beside_a_stack(void)
{
    static _Alignas(4096) char memory[2][256 << 10];
    pthread_attr_t attributes;
    pthread_t thread;
    NEED(pthread_attr_init(&attributes) == 0 &&
         pthread_attr_setstack(&attributes, memory[0], sizeof memory[0]) == 0 &&
         pthread_create(&thread, &attributes, try_in_thread, memory[1]) == 0 &&
         pthread_join(thread, NULL) == 0);
}

int main(void)
{
    static _Alignas(8) char arena[256];
    char buffer[100];
    try_range(buffer);
    try_range(arena);
    try_range(fresh(100));

    DEFCHECK_MAKE_MEM_NOACCESS(arena, sizeof arena);
    DEFCHECK_CREATE_MEMPOOL(arena, 8, 0);
    volatile char *chunk = arena + 16;
    DEFCHECK_MEMPOOL_ALLOC(arena, chunk, 24);
    SILENT(chunk[0] = chunk[23] = 1);
    REPORTED(chunk[24] = 1);
    REPORTED(chunk[24] = 2);
    REPORTED(sink = chunk[-1]);
    REPORTED(sink = chunk[100]);
    DEFCHECK_MEMPOOL_FREE(arena, chunk);
    REPORTED(sink = chunk[4]);

    REPORTED(DEFCHECK_FREELIKE_BLOCK(fresh(40), 0));
    EXPECT_ERRORS(2, (void)DEFCHECK_CHECK_MEM_IS_DEFINED(fresh(8), 9));
    try_beside_a_stack();

    if (!setjmp(back))
        leave_marks_or_write(1);
    SILENT(leave_marks_or_write(0));
    return 0;
}
