/* One error of each kind that the heap finds in C. */
#include <stdlib.h>

static void *volatile kept;

int main(void)
{
    volatile size_t negative = -1, zero = 0;
    char *volatile block = malloc(8);
    *(volatile int *)(block + 8) = 0;
    free(block);
    kept = malloc(negative);
    kept = realloc(block = malloc(8), zero);
    kept = aligned_alloc(16, zero);
    kept = aligned_alloc(zero + 24, 48);
    return 0;
}
