// Valgrind's requests see the bits that checked code has just computed, as defcheck's own do.
// expect: not wrong count
// expect: client check request
#include "tries.h"
#include <valgrind/memcheck.h>

int main(void)
{
    volatile unsigned long *value = fresh(sizeof *value);
    unsigned long bits = 0;
    *value &= 1;
    NEED(VALGRIND_GET_VBITS(value, &bits, sizeof bits) == 1 && bits == 1);
    REPORTED((void)VALGRIND_CHECK_MEM_IS_DEFINED(value, sizeof *value));
    REPORTED((void)VALGRIND_CHECK_VALUE_IS_DEFINED(*value));
    return 0;
}
