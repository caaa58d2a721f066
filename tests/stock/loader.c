/* Threads load and unload each library that is named. Prints how often its frame was painted. */
#include "paint.h"

#ifdef LIBRARY
static int was_painted;

__attribute__((constructor)) static void look_first(void)
{
    char buffer[64];
    was_painted = (find_pattern(), is_painted(buffer, sizeof buffer));
}

int has_painted_frames(void)
{
    char buffer[200];
    return is_painted(buffer, sizeof buffer) && was_painted;
}
#else
#include <pthread.h>

#define THREADS 3
#define ROUNDS 10

static _Atomic int painted;

static void *load(void *path)
{
    for (int i = 0; i < ROUNDS; i++) {
        void *library = dlopen(path, RTLD_NOW);
        dirty_the_stack();
        painted += ((int (*)(void))dlsym(library, "has_painted_frames"))();
        dlclose(library);
    }
    return NULL;
}

static int count_code_mappings(void)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    int count = 0;
    for (char line[512]; fgets(line, sizeof line, maps);)
        count += strstr(line, " r-xp ") != NULL;
    fclose(maps);
    return count;
}

int main(int count, char **paths)
{
    int mappings = count_code_mappings();
    for (int i = 1; i < count; i++) {
        pthread_t threads[THREADS];
        for (int k = 0; k < THREADS; k++)
            pthread_create(&threads[k], NULL, load, paths[i]);
        for (int k = 0; k < THREADS; k++)
            pthread_join(threads[k], NULL);
        printf("%d ", painted);
        painted = 0;
    }
    printf("and %d mappings more\n", count_code_mappings() - mappings);
    return 0;
}
#endif
