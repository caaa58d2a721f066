// A pointer that a library stored in unset memory is no leak, even if a byte equals the pattern.
// expect: clean
// options: --leak-check=full
#include "tries.h"

void store_pointer(void **place);
void store_pointer_like_pattern(void **place);

#ifdef LIBRARY
void store_pointer(void **place)
{
    *place = fresh(16);
}

void store_pointer_like_pattern(void **place)
{
    const unsigned char second_byte = ((unsigned char *)place)[1];
    void **others = NULL, **block;
    while ((unsigned char)((uintptr_t)(block = fresh(16)) >> 8) != second_byte) {
        *block = others;
        others = block;
    }
    *place = block;
    while (others) {
        block = *others;
        free(others);
        others = block;
    }
}
#else
void **kept;

__attribute__((noinline)) static void keep_blocks(void)
{
    kept = fresh(4 * sizeof *kept);
    store_pointer(&kept[0]);
    store_pointer_like_pattern(&kept[3]);
    /* This heals the pointer's other bytes. */
    emit(&kept[3], sizeof *kept);
}

int main(void)
{
    keep_blocks();
    return 0;
}
#endif
