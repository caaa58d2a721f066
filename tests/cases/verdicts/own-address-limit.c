// Limits on address space and data count the program's own memory, and read back as they were set.
// expect: clean
// stock: yes
// needs: kernel
#include "case.h"
#include <sys/resource.h>

#define MIB ((size_t)1 << 20)

static void live_within(int resource)
{
    struct rlimit asked = {128 * MIB, 512 * MIB}, found;
    NEED(setrlimit(resource, &asked) == 0 && getrlimit(resource, &found) == 0);
    NEED(found.rlim_cur == asked.rlim_cur && found.rlim_max == asked.rlim_max);
    NEED(setrlimit(resource, &(struct rlimit){2, 1}) == -1 && errno == EINVAL);
    void *volatile block = malloc(200 * MIB);
    NEED(!block);
    NEED(mmap(NULL, 200 * MIB, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED);
    free(fresh(100 * MIB));

    size_t total = 0;
    while ((block = malloc(4000)))
        total += 4000;
    NEED(total > 80 * MIB && total < 160 * MIB);
    asked.rlim_cur = asked.rlim_max;
    NEED(setrlimit(resource, &asked) == 0);
    free(fresh(200 * MIB));

    NEED(getuid() != 0 || setuid(65534) == 0);
    asked.rlim_max *= 2;
    NEED(setrlimit(resource, &asked) == -1 && errno == EPERM);
}

int main(void)
{
    int status;
    pid_t child = fork();
    live_within(child ? RLIMIT_AS : RLIMIT_DATA);
    NEED(!child || (waitpid(child, &status, 0) == child && status == 0));
    return 0;
}
