#include "bug.h"

char *library_block(void)
{
    return half_set_block(); /* in the library */
}

void library_bug(void)
{
    SEND(half_set_block());
}

void library_fill(char *to)
{
    char scratch[SIZE];
    memcpy(to, scratch, SIZE);
}
