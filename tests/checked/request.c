/* Prints what a request gives, and stops where a debugger can look at half-set memory. */
#include <defcheck.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *block;

int main(void)
{
    int evaluated = 0;
    block = malloc(12);
    memset(block, 1, 4);
    DEFCHECK_MAKE_MEM_DEFINED(block, evaluated++);
    printf("running %d, evaluated %d\n", DEFCHECK_RUNNING == 1, evaluated);
    DEFCHECK_CHECK_MEM_IS_DEFINED(block, 12);
    return 0;
}
