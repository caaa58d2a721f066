// The first byte that a library ever stores in a variable or block happens to be the pattern's.
// expect: Conditional jump or move
// expect: ERROR SUMMARY: 1 errors
#include "case.h"

void store_same(unsigned char *to);

#ifdef LIBRARY
void store_same(unsigned char *to)
{
    *(volatile unsigned char *)to = *to;
}
#else
int main(void)
{
    unsigned char local, *block = fresh(32);
    store_same(&local);
    use(&local, 1);
    store_same(block + 13);
    use(block + 13, 1);
    use(block + 14, 1);
    return 0;
}
#endif
