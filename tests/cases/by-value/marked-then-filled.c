// A buffer is called defined before it is filled in. What is left of it may be copied anywhere.
// expect: not wrong count
// expect: ERROR SUMMARY: 1 errors
// stock: yes
#include "unset.h"

static char queue[96];

static void *enqueue(const void *bytes, size_t size)
{
    memset(queue, 0, sizeof queue);
    stock_copy(queue + 16, bytes, size);
    return queue;
}

static char *marked_and_filled(char *bytes, size_t size, size_t gap)
{
    DEFCHECK_MAKE_MEM_DEFINED(bytes, size);
    memset(bytes, 0, 8);
    memset(bytes + 8 + gap, 0, size - 8 - gap);
    return bytes;
}

int main(void)
{
    char *block = marked_and_filled(fresh(64), 64, 24);
    SILENT(emit(enqueue(block, 64), sizeof queue));
    SILENT(emit(enqueue(block + 11, 13), sizeof queue));

    /* The copy may outlive its source, but the source's parts are then forgotten. */
    enqueue(block, 64);
    free(block);
    SILENT(emit(queue, sizeof queue));
    REPORTED(emit(with_hole(64, 11, 13), 64));

    _Alignas(8) char local[48];
    put_unset(local, 0, sizeof local);
    marked_and_filled(local, sizeof local, 20);
    SILENT(emit(enqueue(local, sizeof local), sizeof queue));
    SILENT(emit(enqueue(local, 18), 16 + 18));
    return 0;
}
