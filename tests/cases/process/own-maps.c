// The program's list of its mappings is whole and shows no shadow, however it is cut into reads.
// expect: clean
// stock: yes
// needs: x86_64
#include "process.h"

static void check_with_reads_of(size_t size)
{
    static char text[1 << 16];
    size_t length = 0;
    int fd = open("/proc/self/maps", O_RDONLY), has_stack = 0;
    for (long got; (got = read(fd, text + length, size)) > 0; length += got)
        NEED((size_t)got <= size);
    NEED(close(fd) == 0 && length && text[length - 1] == '\n');
    text[length] = '\0';
    for (char *line = text, *rest; *line; line = strchr(line, '\n') + 1) {
        uintptr_t start = strtoul(line, &rest, 16);
        NEED(*rest == '-');
        uintptr_t end = strtoul(rest + 1, &rest, 16);
        NEED(*rest == ' ' && end - start < (uintptr_t)1 << 40);
        has_stack += (uintptr_t)&fd - start < end - start;
    }
    NEED(has_stack == 1);
}

int main(void)
{
    for (size_t size = 80; size < 200; size++)
        check_with_reads_of(size);
    check_with_reads_of(8192);
    return 0;
}
