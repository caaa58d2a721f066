/* usage: strain LOAD SIZE
 * Loads that defcheck must bear. Each ends with a known number of errors, to show that checking
 * lasted, and prints that number and the number of their contexts. */
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    ROUNDS = 200,
    TOUCHES = 16,
};

static int sink;
static atomic_long errors, signals;
static long contexts = 1;
static pthread_barrier_t all_alive;

static char *allocate(size_t size)
{
    char *volatile block = malloc(size);
    if (!block)
        err(2, "malloc");
    return block;
}

static void send_bytes(const void *bytes, size_t size)
{
    if (write(sink, bytes, size) != (ssize_t)size)
        err(2, "write");
}

static void make_error(void)
{
    char *unset = allocate(16);
    send_bytes(unset, 16);
    free(unset);
    errors++;
}

static void on_signal(int number)
{
    send_bytes(&number, sizeof number);
    signals++;
}

static void churn(size_t size)
{
    char *block = memset(allocate(size), 1, size);
    send_bytes(block, size);
    free(block);
}

static void fork_and_wait(void)
{
    pid_t child = fork();
    if (child == 0) {
        churn(100);
        churn(300000);
        _exit(0);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child || status)
        errx(2, "a child failed with status %#x", status);
}

struct worker {
    pthread_t thread;
    const struct worker *neighbour;
    int forks;
};

static void *work(void *argument)
{
    const struct worker *self = argument;
    pthread_barrier_wait(&all_alive);
    for (size_t round = 0; round < ROUNDS; round++) {
        churn(1 + round * round);
        pthread_kill(self->neighbour->thread, SIGUSR1);
        if (self->forks && round == ROUNDS / 2)
            fork_and_wait();
    }
    make_error();
    pthread_barrier_wait(&all_alive);
    return NULL;
}

/* A fork costs as much as the process is large, so their number is fixed. */
static void threads(long count)
{
    struct worker *workers = (struct worker *)allocate(count * sizeof *workers);
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
    pthread_barrier_init(&all_alive, NULL, count);
    for (long i = 0; i < count; i++) {
        workers[i] = (struct worker){.neighbour = &workers[(i + 1) % count], .forks = i < 20};
        if (pthread_create(&workers[i].thread, NULL, work, &workers[i]))
            errx(2, "no room for thread %ld", i);
    }
    for (long i = 0; i < count; i++)
        pthread_join(workers[i].thread, NULL);
    free(workers);
    if (!signals)
        errx(2, "no signal arrived");
}

static void blocks(long count)
{
    void **last = NULL;
    for (long i = 0; i < count; i++) {
        void **block = (void **)allocate(16 + i % 3 * 16);
        *block = (void *)last;
        last = block;
    }
    make_error();
    while (last) {
        void **next = (void **)*last;
        free((void *)last);
        last = next;
    }
}

static void huge(long mebibytes)
{
    size_t size = (size_t)mebibytes << 20;
    char *block = allocate(size);
    for (size_t i = 0; i < TOUCHES; i++)
        send_bytes(memset(block + size / TOUCHES * i, 1, 100), 100);
    send_bytes(block + size - 100, 100);
    errors++;
    free(block);
}

/* Blocks that are touched once each. The last has the error. */
static void hardly_touched(long count, size_t size)
{
    char *block = NULL;
    for (long i = 0; i < count; i++)
        *(volatile char *)(block = allocate(size)) = 1;
    send_bytes(block + size / 2, 100);
    errors++;
}

static void medium(long count)
{
    hardly_touched(count, 100000);
}

static void large(long count)
{
    hardly_touched(count, 300000);
}

static void vast(long count)
{
    hardly_touched(count, (size_t)32 << 20);
}

/* That much is live at a time, in blocks whose size grows by phases. */
static void phases(long mebibytes)
{
    for (size_t size = 32; size < 200000; size += size / 4) {
        void **last = NULL;
        for (size_t i = 0; i < ((size_t)mebibytes << 20) / size; i++) {
            void **block = (void **)memset(allocate(size), 1, size);
            *block = (void *)last;
            last = block;
        }
        for (void **next; last; last = next) {
            next = (void **)*last;
            free((void *)last);
        }
    }
    make_error();
}

/* One block grows a MiB at a time, and one page of each MiB is touched. */
static void regrow(long mebibytes)
{
    char *block = NULL;
    for (size_t size = 1 << 20; size <= (size_t)mebibytes << 20; size += 1 << 20) {
        if (!(block = realloc(block, size)))
            err(2, "realloc");
        block[size - 1] = 1;
    }
    send_bytes(block, 100);
    errors++;
    free(block);
}

static void repeats(long count)
{
    while (errors < count)
        make_error();
}

/* Errors are told apart by their innermost frames. Each of these has 100 call sites. */
#define SITE(call)   \
    if (site-- == 0) \
        (call);
#define TEN(text) text text text text text text text text text text
#define AT_CHOSEN_SITE(call) \
    long site = path % 100;  \
    TEN(TEN(SITE(call)))

static void inner(long path, const char *unset)
{
    AT_CHOSEN_SITE(errors += write(sink, unset, 16) == 16)
}

static void middle(long path, const char *unset)
{
    AT_CHOSEN_SITE(inner(path / 100, unset))
}

static void outer(long path, const char *unset)
{
    AT_CHOSEN_SITE(middle(path / 100, unset))
}

static void distinct(long count)
{
    for (contexts = 0; contexts < count; contexts++) {
        char *unset = allocate(16);
        outer(contexts, unset);
        free(unset);
    }
}

int main(int count, char **words)
{
    static const struct {
        const char *name;
        void (*run)(long size);
    } loads[] = {{"threads", threads},  {"blocks", blocks}, {"huge", huge},
                 {"medium", medium},    {"large", large},   {"vast", vast},
                 {"phases", phases},    {"regrow", regrow}, {"repeats", repeats},
                 {"distinct", distinct}};
    sink = open("/dev/null", O_WRONLY);
    for (size_t i = 0; count == 3 && i < sizeof loads / sizeof *loads; i++)
        if (!strcmp(words[1], loads[i].name)) {
            loads[i].run(atol(words[2]));
            printf("ERROR SUMMARY: %ld errors from %ld contexts\n", errors, contexts);
            return 0;
        }
    errx(2, "usage: strain LOAD SIZE");
}
