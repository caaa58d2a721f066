// Each bad free is reported and skipped, and the heap stays usable.
// expect: Invalid free()
// expect: block of size 24 free'd
// expect: 8 bytes inside a block of size 40 alloc'd
// expect: 4 errors from 4 contexts
// stock: yes
#include "case.h"

int main(void)
{
    static char not_heap[16];
    char *volatile twice = fresh(24), *volatile inner = (char *)fresh(40) + 8,
                   *volatile other = not_heap;
    free(twice);
    free(twice);
    free(inner);
    free(other);
    NEED(!realloc(twice, 100));
    NEED(fresh(24) != fresh(24));
    return 0;
}
