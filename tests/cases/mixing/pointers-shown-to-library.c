// A lone byte of pattern is no evidence where one of a call's first 255 pointers led a library.
// expect: not wrong count
// expect: ERROR SUMMARY: 4 errors
#include "pictures.h"

#ifdef LIBRARY
#include "pictures-library.h"
#else
static char *look_away(char *to, const char *picture)
{
    return to;
}

static void at_the_last_pointer_shown(void)
{
    static char set[1];
    char *bytes = fresh(32);
    for (volatile int call = 1; call <= 255; call++)
        draw(call < 255 ? set : bytes + 13, "=");
    SILENT(emit(bytes + 13, 1));
}

int main(void)
{
    at_the_last_pointer_shown();

    SILENT(emit(draw((char *)fresh(32) + 13, "="), 1));
    REPORTED(emit(draw((char *)fresh(32) + 13, "") + 1, 1));
    REPORTED(emit(draw((char *)fresh(32) + 13, ""), 2));

    /* Checked code would have been seen to write. */
    char *(*volatile checked)(char *, const char *) = look_away;
    REPORTED(emit(checked((char *)fresh(32) + 13, ""), 1));

    /* A computed value has a witness of its own. */
    unsigned char *computed = fresh(32);
    computed[13] = undefined(0x84);
    REPORTED(emit(draw((char *)computed + 13, ""), 1));
    return 0;
}
#endif
