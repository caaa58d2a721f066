// Stock code writes what a range already held when a request made it undefined.
// expect: clean
// stock: yes
// libs: -pthread
#include "case.h"
#include <defcheck.h>
#include <pthread.h>
#include <stdatomic.h>
#include <ucontext.h>
#include <valgrind/memcheck.h>

#define SIZE 60

void store(char *to, const char *from);

#ifdef LIBRARY
void store(char *to, const char *from)
{
    for (size_t i = 0; i < SIZE; i++)
        ((volatile char *)to)[i] = from[i];
}
#else
#define REQUESTS 8

static const char contents[][SIZE] = {
    "", "the same message as the last time, in the very same buffer."};
static char pool, *next_page, *volatile chunk;
static const char *volatile wanted;
static atomic_int turn;
static int file, asked[2], answered[2];

static char *make_undefined(int how, char *at)
{
    char all_bits[SIZE];
    memset(all_bits, 0xff, SIZE);
    if (how == 0) {
        DEFCHECK_MEMPOOL_ALLOC(&pool, at, SIZE);
    } else if (how == 1) {
        DEFCHECK_MALLOCLIKE_BLOCK(at, SIZE, 0, 0);
    } else if (how == 2) {
        DEFCHECK_MALLOCLIKE_BLOCK(at, 4, 0, 0);
        DEFCHECK_RESIZEINPLACE_BLOCK(at, 4, SIZE, 0);
    } else if (how == 3) {
        DEFCHECK_MAKE_MEM_UNDEFINED(at, SIZE);
    } else if (how == 4) {
        DEFCHECK_SET_VBITS(at, all_bits, SIZE);
    } else if (how == 5) {
        VALGRIND_MALLOCLIKE_BLOCK(at, SIZE, 0, 0);
    } else if (how == 6) {
        (void)VALGRIND_MAKE_MEM_UNDEFINED(at, SIZE);
    } else {
        (void)VALGRIND_SET_VBITS(at, all_bits, SIZE);
    }
    return at;
}

static void by_library(void)
{
    store(chunk, wanted);
}

static void by_libc(void)
{
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    copy(chunk, wanted, SIZE);
}

/* These two wait for another thread without a call to stock code. */
static void by_spinning(void)
{
    turn = 1;
    while (turn)
        continue;
}

static void by_message(void)
{
    char token = 0;
    NEED(write(asked[1], &token, 1) == 1);
    (void)read(answered[0], &token, 1);
}

static void *serve_spinner(void *unused)
{
    for (int round = 0; round < 2 * REQUESTS; round++, turn = 0) {
        while (!turn)
            usleep(100);
        by_library();
    }
    return unused;
}

static void *serve_messages(void *unused)
{
    for (char token; read(asked[0], &token, 1) == 1;) {
        by_library();
        NEED(write(answered[1], &token, 1) == 1);
    }
    return unused;
}

static void try_each_request(void (*write_again)(void), char *(*allocate)(void))
{
    for (int how = 0; how < 2 * REQUESTS; how++) {
        wanted = contents[how / REQUESTS];
        chunk = make_undefined(how % REQUESTS, memcpy(allocate(), wanted, SIZE));
        write_again();
        use(chunk, SIZE);
        NEED(write(file, chunk, SIZE) == SIZE);
    }
}

static char *from_heap(void)
{
    return fresh(SIZE);
}

static char *shared_page(void)
{
    next_page += 4096;
    return mmap(next_page, 4096, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_FIXED, -1,
                0);
}

static void by_child(void)
{
    if (fork() == 0) {
        by_library();
        _exit(0);
    }
    NEED(wait(NULL) > 0);
}

static void share_with_children(void)
{
    try_each_request(by_child, shared_page);
}

/* The new pages lie just above the coroutine's stack. */
static void share_from_coroutine(void)
{
    enum {
        HALF = 1 << 18
    };
    static ucontext_t caller, coroutine;
    char *stack = mmap(NULL, 2 * HALF, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    NEED(stack != MAP_FAILED && getcontext(&coroutine) == 0);
    next_page = stack + HALF;
    coroutine.uc_stack = (stack_t){.ss_sp = stack, .ss_size = HALF};
    coroutine.uc_link = &caller;
    makecontext(&coroutine, share_with_children, 0);
    NEED(swapcontext(&caller, &coroutine) == 0);
}

int main(void)
{
    pthread_t thread;
    file = scratch();
    NEED(pipe(asked) == 0 && pipe(answered) == 0);
    DEFCHECK_CREATE_MEMPOOL(&pool, 0, 0);
    try_each_request(by_library, from_heap);
    try_each_request(by_libc, from_heap);
    share_from_coroutine();
    NEED(pthread_create(&thread, NULL, serve_spinner, NULL) == 0);
    try_each_request(by_spinning, from_heap);
    NEED(pthread_create(&thread, NULL, serve_messages, NULL) == 0);
    try_each_request(by_message, from_heap);
    return 0;
}
#endif
