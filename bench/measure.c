/* usage: measure FIGURES-FILE REPEATS COMMAND...
 * Runs a command, and writes its mean CPU seconds, mean elapsed seconds and peak resident KiB.
 * time(1) counts in hundredths of a second, which is too coarse for start-up. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static double seconds(struct timeval time)
{
    return time.tv_sec + time.tv_usec / 1e6;
}

static int run(char **command)
{
    pid_t child = fork();
    if (child == 0) {
        execvp(command[0], command);
        err(127, "%s", command[0]);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        err(127, "%s", command[0]);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int main(int count, char **words)
{
    int repeats = count > 3 ? atoi(words[2]) : 0;
    if (repeats < 1)
        errx(2, "usage: measure FIGURES-FILE REPEATS COMMAND...");
    double start = now();
    for (int i = 0; i < repeats; i++) {
        int status = run(words + 3);
        if (status)
            return status;
    }
    double elapsed = now() - start;
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    double cpu = seconds(usage.ru_utime) + seconds(usage.ru_stime);
    FILE *figures = fopen(words[1], "w");
    if (!figures)
        err(2, "%s", words[1]);
    fprintf(figures, "%.6f %.6f %ld\n", cpu / repeats, elapsed / repeats, usage.ru_maxrss);
    return fclose(figures) ? 2 : 0;
}
