// Threads pass blocks of all sizes around, resize, discard and trim. No block loses its contents.
// expect: clean
// options: -q
// stock: yes
// needs: kernel
#include "footprint.h"
#include <malloc.h>
#include <pthread.h>

enum {
    THREADS = 4,
    PLACES = 256,
    STRIDE = 3001,
};

struct header {
    size_t size;
    char value; /* of every STRIDE-th byte */
};

static struct header *places[PLACES];
static long rounds = sizeof(void *) == 8 ? 6000 : 500;
static int sink_fd;

static void expect(const struct header *block, size_t size, char value)
{
    for (size_t at = STRIDE; at < size; at += STRIDE)
        NEED(((const volatile char *)block)[at] == value);
}

static struct header *stamp(struct header *block, size_t size, char value)
{
    *block = (struct header){size, value};
    for (size_t at = STRIDE; at < size; at += STRIDE)
        ((char *)block)[at] = value;
    return block;
}

static struct header *change(struct header *block, unsigned *seed)
{
    size_t size = sizeof *block + (size_t)rand_r(seed) % ((size_t)16 << rand_r(seed) % 18);
    int choice = rand_r(seed) % 16;
    if (block && choice < 8) {
        struct header old = *block;
        NEED(block = realloc(block, size));
        expect(block, size < old.size ? size : old.size, old.value);
    } else if (free(block), choice < 11) {
        NEED(block = calloc(1, size));
        expect(block, size, 0);
        NEED(write(sink_fd, block, size) == (ssize_t)size);
    } else if (choice == 11) {
        NEED(block = memalign(PAGE << rand_r(seed) % 8, size));
        NEED(madvise(block, size & -PAGE, MADV_DONTNEED) == 0);
        expect(block, size & -PAGE, 0);
    } else {
        block = fresh(size);
    }
    return stamp(block, size, (char)(1 + rand_r(seed) % 100));
}

static void *work(void *number)
{
    unsigned seed = (unsigned)(uintptr_t)number;
    for (long round = 0; round < rounds; round++) {
        struct header **place = &places[rand_r(&seed) % PLACES];
        struct header *block = __atomic_exchange_n(place, NULL, __ATOMIC_ACQ_REL);
        if (block)
            expect(block, block->size, block->value);
        free(__atomic_exchange_n(place, change(block, &seed), __ATOMIC_ACQ_REL));
        if (round % 400 == 0)
            malloc_trim(0);
        if (round % 1500 == 0)
            NEED(HOLDS_IN_CHILD(change(NULL, &seed) && malloc_trim(0) >= 0));
    }
    return NULL;
}

int main(int count, char **words)
{
    pthread_t threads[THREADS];
    rounds = count > 1 ? atol(words[1]) : rounds;
    sink_fd = open("/dev/null", O_WRONLY);
    for (uintptr_t i = 0; i < THREADS; i++)
        NEED(pthread_create(&threads[i], NULL, work, (void *)i) == 0);
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    NEED(count_mappings() < 3000);
    return 0;
}
