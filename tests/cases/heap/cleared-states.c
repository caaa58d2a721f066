// Many large blocks that become defined in part do not use up the process's mappings.
// expect: clean
// stock: only
// needs: x86_64
#include "footprint.h"
#include <defcheck.h>

int main(void)
{
    for (int i = 0; i < 7000; i++)
        DEFCHECK_MAKE_MEM_DEFINED(fresh(300000), 140000);
    NEED(count_mappings() < 12000);
    return 0;
}
