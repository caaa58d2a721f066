// Where a library writes lone bytes, or allocates, under 4 bytes of pattern prove nothing.
// expect: not wrong count
// expect: ERROR SUMMARY: 5 errors
#include "pictures.h"

char *allocate(void);

#ifdef LIBRARY
#include "pictures-library.h"

char *allocate(void)
{
    return fresh(32);
}
#else
/* The first check shows the write to defcheck. */
static char *once_seen(char *bytes, size_t size)
{
    SILENT(inspect(bytes + 8, size));
    return bytes;
}

static void in_one_block(void)
{
    SILENT(inspect(once_seen(DRAWN("........a...........==="), 1) + 20, 3));
    SILENT(inspect(once_seen(DRAWN("........aa..........==="), 2) + 20, 3));
    char *bytes = once_seen(DRAWN("........a"), 1);
    REPORTED(inspect(bytes + 20, 4));
}

static void after_longer_writes(void)
{
    char *bytes = once_seen(DRAWN("........aaa"), 3);
    REPORTED(inspect(bytes + 20, 1));

    /* A coincidence cuts a byte off the write, which does not make that byte a lone one. */
    bytes = once_seen(DRAWN("........aaaa=a"), 6);
    REPORTED(inspect(bytes + 20, 1));
}

static void in_later_blocks_of_the_site(void)
{
    for (volatile int round = 0; round < 2; round++)
        SILENT(inspect(DRAWN(round ? "............=" : "............a") + 12, 1));
    REPORTED(inspect(DRAWN("") + 12, 1));
}

__attribute__((noinline)) static void in_a_variable(const char *picture)
{
    char bytes[32];
    SILENT(inspect(draw(bytes, picture) + 12, 1));
}

static void in_blocks_of_the_library(void)
{
    SILENT(inspect(draw(allocate(), "............===") + 12, 3));
    REPORTED(inspect(allocate() + 12, 4));
}

int main(void)
{
    in_one_block();
    after_longer_writes();
    in_later_blocks_of_the_site();
    in_a_variable("............a");
    in_a_variable("............=");
    in_blocks_of_the_library();
    return 0;
}
#endif
