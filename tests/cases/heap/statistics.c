// mallinfo and its family describe the heap that the blocks are in.
// expect: clean
// expect: max mmap regions =          1
// stock: yes
#include "footprint.h"
#include <malloc.h>
#include <pthread.h>

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

static void *allocate(void *size)
{
    return fresh((size_t)size);
}

int main(void)
{
    pthread_t thread;
    void *theirs, *small[100];
    NEED(pthread_create(&thread, NULL, allocate, (void *)1) == 0 && !pthread_join(thread, &theirs));
    struct mallinfo2 before = mallinfo2();
    for (int i = 0; i < 100; i++)
        small[i] = fresh(100);
    void *large = fresh(MIB);
    NEED(!pthread_create(&thread, NULL, allocate, (void *)20000) && !pthread_join(thread, &theirs));
    struct mallinfo2 during = mallinfo2();
    NEED(during.uordblks - before.uordblks - 30000 < 4000 && during.hblks == before.hblks + 1);
    NEED(during.hblkhd >= before.hblkhd + MIB && during.arena == during.uordblks + during.fordblks);
    NEED((size_t)mallinfo().uordblks == during.uordblks);

    static char text[4096];
    FILE *stream = fmemopen(text, sizeof text, "w");
    NEED(malloc_info(1, stream) != 0 && malloc_info(0, stream) == 0 && fclose(stream) == 0);
    NEED(strstr(text, "<total type=\"mmap\" count=\"1\"") && strstr(text, "</malloc>"));
    malloc_stats();

    size_t in_use = mallinfo2().uordblks;
    for (int i = 0; i < 100; i++)
        free(small[i]);
    free(large);
    free(theirs);
    NEED(in_use - mallinfo2().uordblks == during.uordblks - before.uordblks);
    NEED(mallinfo2().hblkhd == before.hblkhd);
    NEED(mallopt(M_ARENA_MAX, 1) == 1 && mallopt(M_MXFAST, 1000) == 0);
    return 0;
}
