/* Errors whose stacks pass through a spec module, and through defcheck.h. */
#include <defcheck.h>
#include <stdlib.h>
#include <unistd.h>

int main(void)
{
    char *unset = malloc(16);
    DEFCHECK_CREATE_MEMPOOL(unset, 0, 0);
    DEFCHECK_MEMPOOL_FREE(unset, unset + 1);
    return write(1, unset, 16) != 16;
}
