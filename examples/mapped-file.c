/* usage: mapped-file FILE
 * Maps the file, waits for a line of input, and unmaps it. */
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static void *map_file(const char *path, size_t *size)
{
    int fd = open(path, O_RDONLY);
    *size = (size_t)lseek(fd, 0, SEEK_END);
    void *contents = mmap(NULL, *size, PROT_READ, MAP_PRIVATE, fd, 0);
    if (contents == MAP_FAILED)
        err(1, "%s", path);
    close(fd);
    return contents;
}

int main(int count, char **words)
{
    if (count != 2)
        errx(2, "usage: mapped-file FILE");
    size_t size;
    void *contents = map_file(words[1], &size);
    dprintf(STDOUT_FILENO, "mapped in process %d\n", getpid());
    int answer = getchar();
    munmap(contents, size);
    return answer == EOF;
}
