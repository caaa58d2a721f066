// Sizes and alignments that cannot be meant are reported, and the call does what libc's does.
// expect: not wrong count
// expect: Argument 'size' of function malloc has a fishy (possibly negative) value: -5
// expect: Argument 'nmemb' of function calloc has a fishy
// expect: realloc() with size 0
// expect: 0 bytes inside a block of size 12 alloc'd
// expect: Invalid alignment value: 24 (should be power of 2)
// expect: (should be non-zero, a power of 2 and a multiple of sizeof(void*))
// expect: posix_memalign() invalid size value: 0
// stock: yes
#include "tries.h"
#include <malloc.h>

static void *volatile block;

int main(void)
{
    volatile size_t negative = -5, half = SIZE_MAX / 2, zero = 0, odd = 24;
    REPORTED(NEED(!(block = malloc(negative)) && errno == ENOMEM));
    REPORTED(NEED(!(block = calloc(negative, 1))));
    REPORTED(NEED(!(block = calloc(1, negative))));
    REPORTED(NEED(!(block = realloc(fresh(1), negative))));
    REPORTED(NEED(!(block = memalign(16, negative))));
    SILENT(NEED(!(block = calloc(half, 4)) && !(block = reallocarray(NULL, half, 4))));
    SILENT(NEED(!(block = malloc(half))));

    REPORTED(NEED(!(block = realloc(fresh(12), zero))));
    SILENT(NEED((block = malloc(zero)) && (block = realloc(NULL, zero))));

    void *result;
    REPORTED(NEED((block = memalign(odd, 8)) && (uintptr_t)block % 32 == 0));
    REPORTED(NEED(posix_memalign(&result, 2, 8) == EINVAL));
    REPORTED(NEED(posix_memalign(&result, 16, zero) == 0 && (block = result)));
    REPORTED(NEED(block = memalign(16, zero)));
    REPORTED(NEED(block = aligned_alloc(16, zero)));
    SILENT(NEED((block = aligned_alloc(8, odd + 1)) && (block = memalign(64, 3))));

    // All that malloc_usable_size promises may be used.
    block = fresh(13);
    SILENT(free(memset(block, 1, malloc_usable_size(block))));
    return 0;
}
