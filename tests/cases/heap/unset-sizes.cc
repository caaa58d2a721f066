// Every allocator uses its size and its alignment.
// expect: not wrong count
// expect: 7 errors from
// libs: -std=c++17 -fsized-deallocation
#include "tries.h"
#include <malloc.h>
#include <new>

static void *volatile block;

int main()
{
    void *result;
    REPORTED(block = memalign(64, undefined(64)));
    REPORTED(block = aligned_alloc(undefined(64), 64));
    REPORTED(sink = posix_memalign(&result, 64, undefined(64)); block = result);
    REPORTED(block = valloc(undefined(64)));
    REPORTED(block = reallocarray(nullptr, undefined(2), 8));
    REPORTED(block = operator new(undefined(64), std::align_val_t{64}));
    REPORTED(operator delete(block, undefined(64), std::align_val_t{64}));
}
