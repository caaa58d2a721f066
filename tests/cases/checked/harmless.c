// Undefined bits may be copied, masked away and overwritten without any error.
// expect: clean
#include "case.h"
#include <setjmp.h>
#include <stdatomic.h>

struct padded {
    char kind;
    long long value;
    unsigned short low : 3, high : 13;
};

static jmp_buf escape;

__attribute__((noinline)) struct padded echo(struct padded copy)
{
    return copy;
}

static int by_value(const void *a, const void *b)
{
    return (int)(((const struct padded *)a)->value - ((const struct padded *)b)->value);
}

static void sort_structs_with_padding(void)
{
    struct padded *items = fresh(100 * sizeof *items);
    for (int i = 0; i < 100; i++) {
        items[i].kind = (char)(i * 77);
        items[i].value = i * 37 % 100;
        items[i].low = i % 8;
        items[i] = echo(items[i]);
    }
    qsort(items, 100, sizeof *items, by_value);
    for (int i = 0; i < 100; i++)
        NEED(items[i].value == i && items[i].low < 8 && (items[i].kind || !items[i].low));
    free(items);
}

static void mask(void)
{
    volatile unsigned *word = fresh(sizeof *word);
    *word = (*word & ~0xf0U) | 0x50;
    NEED((*word >> 4 & 0xf) == 5 && *word != 0 && (*word | 0x100) >= 0x100);
    *word <<= 28;
    NEED((*word & 0xffffff) == 0);
    free((void *)word);
}

__attribute__((noinline)) static void abandon_frame(const int *unset)
{
    volatile int zeros[64];
    for (int i = 0; i < 64; i++)
        zeros[i] = *unset == 5;
    longjmp(escape, 1);
}

__attribute__((noinline)) static void fill_arrays(int count)
{
    for (int size = 1; size <= count; size++) {
        char text[size + 8];
        NEED(snprintf(text, sizeof text, "%d", size) > 0);
        NEED(atoi(text) == size && strlen(text) <= 2);
        NEED(memcmp(text, "x", sizeof "x") != 0 && !strchr(text, 'x'));
    }
}

int main(void)
{
    sort_structs_with_padding();
    mask();
    if (!setjmp(escape))
        abandon_frame(fresh(sizeof(int)));
    fill_arrays(40);
    atomic_int *counter = fresh(sizeof *counter);
    atomic_store(counter, 1);
    NEED(atomic_fetch_add(counter, 1) == 1 && *counter == 2);
    char *unterminated = fresh(16);
    memcpy(unterminated, "abc", 3);
    char printed[8];
    NEED(snprintf(printed, sizeof printed, "%.3s", unterminated) == 3);
    return 0;
}
