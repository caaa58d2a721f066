/* A library that is not checked, and writes where it is told. */
#include "tries.h"

void scribble(void *block, long offset, size_t size, int value);

#ifdef LIBRARY
void scribble(void *block, long offset, size_t size, int value)
{
    for (size_t i = 0; i < size; i++)
        ((volatile char *)block + offset)[i] = (char)value;
}
#endif
