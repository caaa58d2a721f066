// Bytes that were outside a block, and now are inside one, are valid and unset.
// expect: not wrong count
// expect: not Invalid
// options: --freelist-vol=0
#include "tries.h"

static void try_byte(volatile char *byte)
{
    REPORTED(emit((const void *)byte, 1));
    SILENT(*byte = 1);
}

int main(void)
{
    static const size_t sizes[] = {100, 20000, 300000, 20 << 20};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        for (int round = 0; round < 10; round++) {
            size_t size = sizes[i];
            char *block = realloc(fresh(size), size + 8);
            try_byte(block + size);
            try_byte(block + size / 2);
            free(block);
            volatile char *zeros = calloc(size, 1);
            SILENT(sink = zeros[0] | zeros[size / 2] | zeros[size - 1]);
            free((void *)zeros);
        }
    return 0;
}
