#include "initial-stack.h"

#include <sys/auxv.h>

/* Every type of the auxiliary vector is lower, and no string lies there. */
#define LOWEST_ADDRESS 4096

/* From the loader. */
extern void *__libc_stack_end;

unsigned long dc_auxiliary_value(unsigned long type)
{
    /* On ARM a direct call goes through a table that the loader fills in after our resolver. */
    static unsigned long (*volatile const look_up)(unsigned long) = getauxval;
    return look_up(type);
}

static const unsigned long *find_auxiliary_vector(void)
{
    /* The random bytes lie above the vector, which says where they are. */
    unsigned long random = dc_auxiliary_value(AT_RANDOM);
    const unsigned long *entry = (const unsigned long *)(random & -sizeof random) - 2;
    while (entry[0] != AT_RANDOM || entry[1] != random)
        entry--;
    while (entry[-2] && entry[-2] < LOWEST_ADDRESS)
        entry -= 2;
    return entry;
}

/* Counts back over the environment and the arguments, each of which ends with a null pointer. */
static const long *search(void)
{
    const unsigned long *word = find_auxiliary_vector() - 2;
    while (*word)
        word--;
    unsigned long count = 0;
    while (*--word != count)
        count++;
    return (const long *)word;
}

const long *dc_initial_stack(void)
{
    /* A program that uses the variable has its own copy, which is empty until it is relocated. */
    return __libc_stack_end ? __libc_stack_end : search();
}
