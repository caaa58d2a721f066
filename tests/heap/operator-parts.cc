// The parts of programs with operators of their own. A macro chooses each.
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

extern "C" {
int *make();
void take(int *number);
void mismatch();
void free_array();
}

#if defined(OWN_NEW)
INLINE void *operator new(size_t size)
{
    puts("own new");
    return malloc(size);
}
#endif

#if defined(OWN_DELETE)
INLINE void operator delete(void *block) noexcept
{
    free(block);
}

INLINE void operator delete(void *block, size_t) noexcept
{
    free(block);
}
#endif

#if defined(LIBRARY)
int *make()
{
    return new int(1);
}

void take(int *number)
{
    delete number;
    fflush(stdout);
}

void mismatch()
{
    int *volatile numbers = new int[4];
    delete numbers;
}

void free_array()
{
    int *volatile numbers = new int[4];
    free(numbers);
    fflush(stdout);
}
#elif defined(OPENER)
int main(int count, char **arguments)
{
    void *library = dlopen(arguments[1], atoi(arguments[2]));
    reinterpret_cast<void (*)()>(dlsym(library, count > 3 ? arguments[3] : "mismatch"))();
}
#else
int main(int count, char **)
{
    int *volatile number = make();
    delete number;
    number = new int(2);
    take(number);
    int *volatile numbers = new int[4];
    delete[] numbers;
    if (count > 1)
        mismatch();
    if (count > 2)
        delete[] numbers;
}
#endif
