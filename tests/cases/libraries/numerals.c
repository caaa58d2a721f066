// Parsing a number acts on its characters and on the next one, but needs no terminator.
// expect: Conditional jump
// expect: not wrong count
#include "tries.h"

/* With no NUL. */
static char *starting_with(const char *text)
{
    return memcpy(fresh(32), text, strlen(text));
}

int main(void)
{
    char *end;
    int number = 0;
    REPORTED(sink = atoi(starting_with("12")));
    REPORTED(sink = (int)strtol(starting_with("  -"), NULL, 10));
    REPORTED(sink = (int)strtoul(starting_with("0xbeef"), &end, 0));
    REPORTED(sink = (int)strtod(starting_with("1.5"), NULL));
    REPORTED(sink = sscanf(starting_with("12"), "%d", &number));

    errno = EXDEV;
    SILENT(NEED(atoi(starting_with("12,")) == 12));
    SILENT(NEED(strtol(starting_with("12ab"), &end, 10) == 12 && *end == 'a'));
    SILENT(NEED(strtoul(starting_with("fg"), NULL, 16) == 15 && errno == EXDEV));
    SILENT(NEED(strtod(starting_with("1e3;"), NULL) == 1000));

    /* What sscanf stores is defined, even if it is the value that was there. */
    char *letter = fresh(1);
    number = (int)(undefined(0) & 1);
    SILENT(NEED(sscanf("0 x", "%d %c", &number, letter) == 2 && !number && *letter == 'x'));
    return 0;
}
