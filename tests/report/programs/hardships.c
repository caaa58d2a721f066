/* Reports made in circumstances that are hard on the reporter; the argument names one. */
#define _GNU_SOURCE
#include "bug.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>

#define WORKERS 8

static char *block;
static volatile sig_atomic_t signals_seen;

__attribute__((noinline)) static void first_bug(void)
{
    SEND(block);
}

__attribute__((noinline)) static void second_bug(void)
{
    SEND(block);
    getpid();
}

static void count_signal(int number)
{
    signals_seen++;
}

static void childless(void)
{
    signal(SIGCHLD, count_signal);
    errno = EDOM;
    first_bug();
    NEED(errno == EDOM);
    NEED(wait(NULL) < 0 && errno == ECHILD && signals_seen == 0);
}

static void subreaper(void)
{
    NEED(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0);
    childless();
}

static void close_everything(void)
{
    first_bug();
    closefrom(0);
    for (int fd = 0; fd < 1100; fd++)
        close(fd);
    open_sink();
    NEED(sink == 0 && chdir("/") == 0);
    second_bug();
}

static void close_everything_first(void)
{
    closefrom(0);
    open_sink();
    first_bug();
}

static void pipe_ends(void)
{
    int ends[2];
    char byte;
    NEED(pipe(ends) == 0);
    first_bug();
    close(ends[1]);
    NEED(read(ends[0], &byte, 1) == 0);
}

static void drop_rights(void)
{
    NEED(setgid(65534) == 0 && setuid(65534) == 0);
    first_bug();
    if (fork() == 0)
        second_bug();
    wait(NULL);
}

static void change_root(void)
{
    NEED(chroot(".") == 0);
    first_bug();
}

static void no_descriptors(void)
{
    NEED(setrlimit(RLIMIT_NOFILE, &(struct rlimit){64, 64}) == 0);
    while (dup(sink) >= 0)
        continue;
    first_bug();
}

static void unload(void)
{
    void *library = dlopen("./liblibrary.so", RTLD_NOW);
    NEED(library && chdir("/") == 0);
    block = ((char *(*)(void))dlsym(library, "library_block"))();
    NEED(dlclose(library) == 0);
    first_bug();
}

static void report_in_handler(int number)
{
    if (signals_seen < 50) {
        signals_seen++;
        first_bug();
    }
}

static void interrupt_malloc(void)
{
    static char stack[32768];
    NEED(sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL) == 0);
    struct sigaction action = {.sa_handler = report_in_handler, .sa_flags = SA_ONSTACK};
    NEED(sigaction(SIGALRM, &action, NULL) == 0);
    NEED(setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, NULL) == 0);
    while (signals_seen < 50)
        free(half_set_block());
}

static void *work(void *unused)
{
    for (int i = 0; i < 6250; i++) {
        first_bug();
        second_bug();
    }
    return unused;
}

static void threads(void)
{
    pthread_t workers[WORKERS];
    for (int i = 0; i < WORKERS; i++)
        NEED(pthread_create(&workers[i], NULL, work, NULL) == 0);
    for (int i = 0; i < WORKERS; i++)
        pthread_join(workers[i], NULL);
}

static void children(void)
{
    first_bug();
    for (int i = 0; i < WORKERS; i++) {
        if (fork() == 0) {
            second_bug();
            exit(0);
        }
    }
    while (wait(NULL) > 0)
        continue;
}

static void clean_child(void)
{
    int status;
    first_bug();
    if (fork() == 0)
        exit(0);
    NEED(wait(&status) > 0 && status == 0);
}

static void shared_memory_child(void)
{
    if (vfork() == 0) {
        second_bug();
        _exit(0);
    }
    wait(NULL);
    first_bug();
}

static void broken_pipe(void)
{
    signal(SIGPIPE, count_signal);
    signal(SIGXFSZ, count_signal);
    first_bug();
    NEED(signals_seen == 0);
}

int main(int count, char **arguments)
{
#define HARDSHIP(name) {#name, name}
    static const struct {
        const char *name;
        void (*run)(void);
    } hardships[] = {
        HARDSHIP(childless),   HARDSHIP(subreaper),        HARDSHIP(close_everything),
        HARDSHIP(pipe_ends),   HARDSHIP(drop_rights),      HARDSHIP(close_everything_first),
        HARDSHIP(change_root), HARDSHIP(no_descriptors),   HARDSHIP(unload),
        HARDSHIP(threads),     HARDSHIP(interrupt_malloc), HARDSHIP(children),
        HARDSHIP(clean_child), HARDSHIP(broken_pipe),      HARDSHIP(shared_memory_child),
    };
    block = half_set_block();
    for (size_t i = 0; count > 1 && i < sizeof hardships / sizeof *hardships; i++) {
        if (strcmp(hardships[i].name, arguments[1]) == 0) {
            hardships[i].run();
            return 0;
        }
    }
    return 2;
}
