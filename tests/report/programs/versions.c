/* With -DNEWER, a later version: its lines have moved, and it has two more bugs. */
#include "bug.h"

#ifdef NEWER
__attribute__((noinline)) static void added_function(const char *block)
{
    SEND(block);
}

__attribute__((noinline)) static void old_function(const char *old, const char *added)
{
    SEND(added); /* the added line */
    SEND(old);
    added_function(old);
}
#else
__attribute__((noinline)) static void old_function(const char *old, const char *added)
{
    SEND(old);
}
#endif

int main(void)
{
    old_function(half_set_block(), half_set_block());
    return 0;
}
