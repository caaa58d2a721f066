/* The parts of allocators.test. Each macro chooses one. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#if defined(PLUGIN)
void *exchange(void *block)
{
    free(block);
    return malloc(16);
}

#elif defined(WRAPPER)
/* It is not ready before its constructor has run. */
static void *(*next_malloc)(size_t);
static void (*next_free)(void *);
static int balance;

__attribute__((constructor)) static void start(void)
{
    next_malloc = dlsym(RTLD_NEXT, "malloc");
    next_free = dlsym(RTLD_NEXT, "free");
}

void *malloc(size_t size)
{
    balance += size == 16;
    return next_malloc(size);
}

void free(void *block)
{
    if (malloc_usable_size(block) == 16 && --balance == 0)
        (void)!write(1, "balanced\n", 9);
    next_free(block);
}

#elif defined(OWN_MALLOC)
static _Alignas(16) char pool[1 << 20];
static size_t used;

void *malloc(size_t size)
{
    used += (size + 15) / 16 * 16;
    return pool + sizeof pool - used;
}

void *calloc(size_t count, size_t size)
{
    return malloc(count * size);
}

void *realloc(void *block, size_t size)
{
    return block ? memmove(malloc(size), block, size) : malloc(size);
}

void free(void *block)
{
    (void)block;
}

#else
/* A block goes from each allocator's own interface to the standard one, and back. */
static void mix_interfaces(void)
{
    void *(*mallocx)(size_t, int) = dlsym(RTLD_DEFAULT, "mallocx");
    void (*sdallocx)(void *, size_t, int) = dlsym(RTLD_DEFAULT, "sdallocx");
    void (*sized_delete)(void *, size_t) =
        dlsym(RTLD_DEFAULT, sizeof(long) == 8 ? "_ZdlPvm" : "_ZdlPvj");
    if (mallocx && sdallocx) {
        void *block = mallocx(100, 0);
        if (malloc_usable_size(block) < 100)
            exit(3);
        free(block);
        sdallocx(malloc(100), 100, 0);
    }
    if (sized_delete)
        sized_delete(malloc(100), 100);
}

int main(int count, char **words)
{
    mix_interfaces();
    free(reallocarray(strdup("text"), 100, 8));
    void *volatile block = malloc(16);
    if (count > 1) {
        void *(*exchange)(void *) = dlsym(dlopen(words[1], RTLD_NOW | RTLD_DEEPBIND), "exchange");
        block = exchange(block);
    }
    int ends[2];
    if (pipe(ends) || write(ends[1], block, 16) != 16)
        return 2;
    free(block);
    return 0;
}
#endif
