// Each allocator goes with one way to free, and a sized or aligned delete must say the truth.
// expect: not wrong count
// expect: Mismatched free() / delete / delete []
// expect: A block from new[] needs delete[], not delete
// expect: A block from new needs delete, not realloc
// expect: Mismatched new/delete size value: 33
// expect: Mismatched new[]/delete[] alignment alloc value: 64 dealloc value: default-aligned
// expect: Mismatched new/delete alignment alloc value: 64 dealloc value: 128
// expect: Invalid alignment value: 63 (should be non-zero and a power of 2)
// expect: Argument 'size' of function __builtin_vec_new has a fishy (possibly negative) value: -1
// libs: -std=c++17 -fsized-deallocation
// stock: yes
#include "tries.h"
#include <new>
#include <string>

static void *hidden(void *pointer)
{
    void *volatile copy = pointer;
    return copy;
}

static void *allocate(int how, size_t size)
{
    switch (how) {
    case 0:
        return hidden(malloc(size));
    case 1:
        return hidden(operator new(size));
    default:
        return hidden(operator new[](size, std::nothrow));
    }
}

static void try_pairs(size_t size)
{
    for (int how = 0; how < 3; how++) {
        EXPECT_ERRORS(how != 0, free(allocate(how, size)));
        EXPECT_ERRORS(how != 1, operator delete(allocate(how, size)));
        EXPECT_ERRORS(how != 1, operator delete(allocate(how, size), size));
        EXPECT_ERRORS(how != 2, operator delete[](allocate(how, size)));
    }
}

static void try_sizes_and_alignments()
{
    const std::align_val_t line{64}, two_lines{128};
    volatile size_t odd = 63;
    SILENT(operator delete(hidden(operator new(10, line)), 10, line));
    SILENT(operator delete[](hidden(operator new[](0, line, std::nothrow)), line));
    REPORTED(operator delete(hidden(operator new(32)), 33));
    REPORTED(operator delete[](hidden(operator new[](32, line))));
    REPORTED(operator delete(hidden(operator new(32, line)), two_lines));
    REPORTED(hidden(operator new[](32, std::align_val_t{odd}, std::nothrow)));
}

static void give_up()
{
    sink++;
    std::set_new_handler(nullptr);
}

static void fail_as_usual()
{
    volatile size_t too_much = SIZE_MAX / 2, negative = -1;
    REPORTED(NEED(!hidden(operator new[](negative, std::nothrow))));
    std::set_new_handler(give_up);
    SILENT(try { hidden(operator new(too_much)); } catch (const std::bad_alloc &) { sink++; });
    NEED(sink == 2);
}

int main()
{
    // The first report of a context is the one that is printed.
    REPORTED(operator delete(allocate(2, 8)));
    try_pairs(0);
    try_pairs(24);
    try_pairs(1 << 20);
    REPORTED(free(hidden(realloc(allocate(1, 8), 100))));
    try_sizes_and_alignments();
    fail_as_usual();
    SILENT(std::string(100, 'x').append(1000, 'y').shrink_to_fit());
}
