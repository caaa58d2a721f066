// Stock code stores a pointer again over the same one, which a request had called undefined.
// expect: clean
// options: --leak-check=full
#include "../case.h"

void store(void **place, void *pointer);

#ifdef LIBRARY
void store(void **place, void *pointer)
{
    *(void *volatile *)place = pointer;
}
#else
#include <defcheck.h>

void *kept;

static __attribute__((noinline)) void keep_block(void)
{
    void *block = kept = fresh(64);
    DEFCHECK_MAKE_MEM_UNDEFINED(&kept, sizeof kept);
    store(&kept, block);
}

int main(void)
{
    keep_block();
    return 0;
}
#endif
