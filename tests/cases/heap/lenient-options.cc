// Valgrind's options for programs that mismatch, or that count on realloc to keep a block.
// expect: clean
// options: --show-mismatched-frees=no --show-realloc-size-zero=no --realloc-zero-bytes-frees=no
// stock: only
#include "case.h"

int main()
{
    char *volatile block = new char[8];
    volatile size_t zero = 0;
    NEED(block = static_cast<char *>(realloc(block, zero)));
    delete block;
}
