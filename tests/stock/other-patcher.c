/* Makes a function writable, as hooking libraries do, and says whether it then is as in its file.
 */
#include "paint.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#define SIZE 16

extern const char __ehdr_start[];

static __attribute__((noinline, aligned(64))) int victim(void)
{
    char buffer[300];
    return is_painted(buffer, sizeof buffer);
}

int main(int count, char **arguments)
{
    char *code = (char *)((uintptr_t)victim & ~(uintptr_t)1), in_file[SIZE];
    char *page = code - (uintptr_t)code % 4096;
    (void)count;
    find_pattern();
    if (pread(open(arguments[0], O_RDONLY), in_file, SIZE, code - __ehdr_start) != SIZE)
        return 2;
    printf("painted %d, ", victim());
    mprotect(page, 4096, PROT_READ | PROT_WRITE | PROT_EXEC);
    dirty_the_stack();
    printf("as in the file %d, painted %d, ", !memcmp(code, in_file, SIZE), victim());
    memset(code, 0, SIZE);
    mprotect(page, 4096, PROT_READ | PROT_WRITE | PROT_EXEC);
    printf("changes kept %d\n", !memcmp(code, (char[SIZE]){0}, SIZE));
    return 0;
}
