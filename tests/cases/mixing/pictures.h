/* A library that writes a picture, and so makes at will the coincidences that chance makes rarely.
 */
#include "tries.h"

/*
 * Each character stands for a byte, whatever the pattern is:
 *   .  is left unset
 *   =  is written, and happens to get the value that it had
 *   0  gets zero
 *   a  gets a letter
 *   R  gets a high value, such as random data has and no pattern has
 */
char *draw(char *to, const char *picture);

/* Each use is an allocation site of its own. */
#define DRAWN(picture) draw(fresh(32), picture)

/* Judges the bytes as one range by their states alone. A syscall would also go by their value. */
__attribute__((noinline, unused)) static void inspect(const char *bytes, size_t size)
{
    sink = memchr(bytes, 1, size) != NULL;
}
