// An undefined address, divisor, size or printed value is a use.
// expect: Use of uninitialised value of size
// expect: as_index
// expect: as_divisor
// expect: as_size
// expect: as_printed_number
// expect: as_printed_string
// expect: from 5 contexts
#include "case.h"

#define USE __attribute__((noinline)) void

static unsigned *unset;

USE as_index(void)
{
    static volatile int table[4];
    sink = table[*unset & 3];
}

USE as_divisor(void)
{
    sink = (int)(100 / *unset);
}

USE as_size(void)
{
    void *volatile block = malloc(*unset & 0xff);
    free(block);
}

USE as_printed_number(FILE *out)
{
    fprintf(out, "%u\n", *unset);
}

USE as_printed_string(FILE *out)
{
    char text[16];
    text[15] = 0;
    fprintf(out, "%d %f %s\n", 1, 2.0, text);
}

int main(void)
{
    FILE *out = fmemopen(NULL, 100, "w");
    unset = fresh(sizeof *unset);
    as_index();
    as_divisor();
    as_size();
    as_printed_number(out);
    as_printed_string(out);
    return 0;
}
