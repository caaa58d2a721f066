// A run is found at every position of a range of every size, and no byte outside the range is read.
// expect: clean
// stock: only
#include "unset.h"

#define PAGE 4096
#define LARGEST 700

static char unset[16];

static void try_run(char *bytes, size_t size, size_t offset, size_t phase, size_t length)
{
    char old[8];
    memcpy(old, bytes + offset, length);
    memcpy(bytes + offset, unset + phase, length);
    NEED(DEFCHECK_CHECK_MEM_IS_DEFINED(bytes, size) == (uintptr_t)(bytes + offset));
    memcpy(bytes + offset, old, length);
}

static void try_range(char *bytes, size_t size, char filler)
{
    memset(bytes, filler, size);
    NEED(!DEFCHECK_CHECK_MEM_IS_DEFINED(bytes, size));
    for (size_t offset = 0; offset + 8 <= size; offset++)
        try_run(bytes, size, offset, (size + offset) % 8, 8);
    for (size_t offset = 0; !filler && offset + 3 <= size; offset++)
        try_run(bytes, size, offset, 1 + 4 * (offset % 2), 3);
}

int main(void)
{
    char *pages = mmap(NULL, 3 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    NEED(pages != MAP_FAILED && mprotect(pages + PAGE, PAGE, PROT_READ | PROT_WRITE) == 0);
    put_unset(unset, 0, sizeof unset);
    DEFCHECK_DISABLE_ERROR_REPORTING;
    /* Zeros and high bytes take different searches. The latter use up the chances of short runs. */
    for (int filler = 0; filler <= 0x84; filler += 0x84)
        for (size_t size = 1; size <= LARGEST; size += size < 80 ? 1 : 31) {
            try_range(pages + PAGE, size, (char)filler);
            try_range(pages + 2 * PAGE - size, size, (char)filler);
        }
    return 0;
}
