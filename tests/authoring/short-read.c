/* Fails if a canary shows: after a short read, or in an output that is also an input. */
#include <signal.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(void)
{
    struct {
        int ends[2];
        char text[64];
    } it = {{-1, -1}, "...... and the rest stays"};
    if (pipe(it.ends) || write(it.ends[1], "first", 5) != 5 ||
        read(it.ends[0], it.text, sizeof it.text) != 5)
        return 1;
    unsigned long long mask = 1 << (SIGUSR1 - 1);
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &mask, &mask, sizeof mask);
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, NULL, &mask, sizeof mask);
    return mask != 1 << (SIGUSR1 - 1) || strcmp(it.text + 6, " and the rest stays") != 0;
}
