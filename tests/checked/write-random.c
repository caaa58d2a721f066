/* Writes COUNT fresh heap blocks of SIZE seeded random bytes. */
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

int main(int count, char **words)
{
    if (count != 3)
        return 2;
    size_t size = strtoul(words[2], NULL, 0);
    int out = open("/dev/null", O_WRONLY);
    uint64_t state = 1;
    for (long left = strtol(words[1], NULL, 0); left > 0; left--) {
        uint64_t *block = malloc(size);
        for (size_t i = 0; i < size / sizeof *block; i++) {
            state = state * 6364136223846793005U + 1442695040888963407U;
            block[i] = state ^ state >> 32;
        }
        ssize_t written = write(out, block, size);
        free(block);
        if (written != (ssize_t)size)
            return 2;
    }
    return 0;
}
