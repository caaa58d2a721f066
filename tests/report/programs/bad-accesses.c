/* Six errors in five contexts: the overlap happens twice, at different addresses, from two lines.
 */
#include <stdlib.h>
#include <string.h>

static volatile size_t size = 12, sink;

static void overlap(char *text, int depth)
{
    if (depth)
        overlap(text, depth - 1);
    else
        memcpy(text, text + 1, size);
}

int main(void)
{
    static char text[32];
    volatile int *numbers = calloc(3, sizeof *numbers); /* the allocation */
    int past_end = numbers[3];                          /* the read */
    free((void *)numbers);                              /* the free */
    numbers[0] = past_end;                              /* the write */
    numbers[1] = 0;
    sink = strlen((char *)numbers + 4);
    overlap(text, 5);
    overlap(text + 1, 5);
    return 0;
}
