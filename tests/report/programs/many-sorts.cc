// Errors whose stacks or kinds differ between Memcheck and defcheck, each in a function of its own.
// With an argument, it has others instead, which entries for the first must not hide.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <malloc.h>
#include <new>

struct alignas(128) Line {
    char bytes[128];
};

static bool others;
static void *volatile last, *volatile nothing;
static volatile long result;
static char *unset, table[256];

#define LEAK(name, block)     \
    static void leak_##name() \
    {                         \
        last = block;         \
    }

LEAK(array, new short[7])
LEAK(nothrow, new(std::nothrow) int)
LEAK(nothrow_array, new(std::nothrow) int[3])
LEAK(aligned_array, new Line[2])
LEAK(aligned_nothrow, new(std::nothrow) Line)
LEAK(first_realloc, realloc(nothing, 21))
LEAK(first_reallocarray, reallocarray(nothing, 2, 11))
LEAK(aligned_alloc, aligned_alloc(32, 96))
LEAK(valloc, valloc(23))
LEAK(either, others ? malloc(24) : new char[24])

static void delete_twice()
{
    last = new long;
    for (int i = 0; i < 2; i++)
        delete static_cast<long *>(last);
    last = new long[2];
    for (int i = 0; i < 2; i++)
        delete[] static_cast<long *>(last);
}

static void append(FILE *stream)
{
    fwrite(unset, 1, 32, stream);
}

static void save()
{
    FILE *stream = fopen("/dev/null", "w");
    append(stream);
    fclose(stream);
}

static void print_number()
{
    char text[32];
    if (others)
        result = table[static_cast<unsigned char>(unset[64])];
    else
        snprintf(text, sizeof text, "%d", *reinterpret_cast<int *>(unset + 64));
}

static void print_string()
{
    char text[32];
    unset[100] = '\0';
    snprintf(text, sizeof text, "<%s>", unset + 96);
    result = static_cast<long>(strlen(unset + 96)) + (strcmp(unset + 96, "word") != 0);
}

int main(int count, char **)
{
    others = count > 1;
    unset = static_cast<char *>(malloc(128));
    for (auto leak : {leak_array, leak_nothrow, leak_nothrow_array, leak_aligned_array,
                      leak_aligned_nothrow, leak_first_realloc, leak_first_reallocarray,
                      leak_aligned_alloc, leak_valloc, leak_either})
        leak();
    delete_twice();
    if (others)
        append(fopen("/dev/null", "w"));
    else
        save();
    print_number();
    print_string();
    last = nullptr;
}
