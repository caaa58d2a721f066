/* One error of its own, one in the library, and two whose bytes came from the library. */
#include "bug.h"

char *library_block(void);
void library_bug(void);
void library_fill(char *to);

int main(void)
{
    static char filled[SIZE];
    SEND(half_set_block());
    library_bug();
    SEND(library_block());
    library_fill(filled);
    SEND(filled);
    return 0;
}
