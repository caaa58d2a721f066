/* Obeys lines of input, while other threads spin, sleep and wait. */
#define _GNU_SOURCE
#include <err.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

static void *volatile list;

static void *spin(void *unused)
{
    char *volatile block = NULL;
    for (double step = 0;; step += 1) {
        free(block);
        block = malloc(64);
        volatile double before = step;
        if (before != step)
            errx(3, "a register changed");
    }
    return unused;
}

static void *wait_forever(void *use_epoll)
{
    if (use_epoll)
        epoll_wait(epoll_create1(0), &(struct epoll_event){0}, 1, -1);
    else
        sleep(1000);
    errx(3, "a wait was interrupted");
}

__attribute__((noinline)) static void grow_list(void)
{
    void **node = calloc(1, 4000);
    if (node)
        *node = list;
    list = node;
}

__attribute__((noinline)) static void send_unset(void)
{
    char *unset = malloc(32);
    if (pwrite(STDOUT_FILENO, unset, 32, -1) >= 0)
        errx(3, "wrote before the start");
    free(unset);
}

int main(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, spin, NULL);
    pthread_create(&thread, NULL, wait_forever, NULL);
    pthread_create(&thread, NULL, wait_forever, &thread);
    char *early = malloc(16), line[16];
    if (read(STDIN_FILENO, early, 6) != 6)
        err(3, "read");
    do {
        dprintf(STDOUT_FILENO, "%.5s\n", early);
        if (!fgets(line, sizeof line, stdin))
            break;
        if (strcmp(line, "grow\n") == 0)
            grow_list();
        else
            send_unset();
    } while (write(STDOUT_FILENO, early, 0) == 0);
    free(early);
    return 0;
}
