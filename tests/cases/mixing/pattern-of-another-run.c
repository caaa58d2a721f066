// A file holds the unset memory of an earlier program, as a core file does. Copying it is no error.
// expect: clean
// options: --trace-children=yes
// stock: yes
// needs: kernel
#include "case.h"

int main(int count, char **words)
{
    if (count == 1) {
        int fd = scratch();
        NEED(ftruncate(fd, 1024) == 0 && dup2(fd, 0) == 0);
        memcpy(mmap(NULL, 1024, PROT_WRITE, MAP_SHARED, fd, 0), fresh(1024), 1024);
        execl(words[0], words[0], "copy", (char *)NULL);
        return 2;
    }
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    char *data = fresh(1032);
    /* With a set start, no few bytes that two patterns share can pass for an unset field. */
    copy(data, "contents", 8);
    copy(data + 8, mmap(NULL, 1024, PROT_READ, MAP_SHARED, 0, 0), 1024);
    NEED(write(scratch(), data, 1032) == 1032);
    return 0;
}
