// Every way to libc's malloc family leads to the one checked heap.
// expect: 5 errors from
// expect: not Invalid free
// expect: not own heap are not checked
// stock: yes
#include "case.h"
#include <dlfcn.h>

#ifdef LIBRARY
/* RTLD_NEXT from here finds libc. */
void *next_definition(const char *name)
{
    void *volatile found = dlsym(RTLD_NEXT, name);
    return found;
}
#else
void *next_definition(const char *name);
void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
void *__libc_memalign(size_t, size_t), *__libc_valloc(size_t), *__libc_pvalloc(size_t);
void __libc_free(void *);

static void send_unset(void *block)
{
    NEED(block && write(scratch(), block, 16) == 16);
    free(block);
}

int main(void)
{
    void *libc = dlopen("libc.so.6", RTLD_NOW);
    NEED(libc);
    send_unset(((void *(*)(size_t))dlsym(libc, "malloc"))(16));
    send_unset(((void *(*)(size_t))dlsym(libc, "__libc_malloc"))(16));
    send_unset(((void *(*)(size_t, size_t))dlsym(libc, "aligned_alloc"))(64, 64));
    send_unset(((void *(*)(size_t))next_definition("malloc"))(16));
    send_unset(__libc_malloc(16));
    ((void (*)(void *))dlsym(libc, "free"))(strdup("text"));
    free(((void *(*)(void *, size_t, size_t))dlsym(libc, "reallocarray"))(fresh(8), 100, 8));
    NEED(((size_t (*)(void *))dlsym(libc, "malloc_usable_size"))(fresh(100)) == 100);
    __libc_free(fresh(8));
    free(__libc_realloc(fresh(8), 800));
    free(__libc_calloc(1, 8));
    free(__libc_memalign(64, 8));
    free(__libc_valloc(8));
    free(__libc_pvalloc(8));
    return 0;
}
#endif
