// Up to 3 bytes at the edge of a library's write may equal the pattern; a whole field is unset.
// expect: not wrong count
// expect: ERROR SUMMARY: 6 errors
#include "pictures.h"

#ifdef LIBRARY
#include "pictures-library.h"
#else
static void beside_a_write(void)
{
    SILENT(inspect(DRAWN("........aaaa===") + 8, 7));
    SILENT(inspect(DRAWN(".........===aaaa") + 9, 7));
    REPORTED(inspect(DRAWN("........aaaa....") + 15, 1));
    REPORTED(inspect(DRAWN(".........aaaa") + 5, 1));
}

static void with_the_write_outside_the_range(void)
{
    SILENT(inspect(DRAWN("........aaaa===") + 14, 1));
    SILENT(inspect(DRAWN(".........===aaaa") + 9, 1));

    char *pages = aligned_alloc(4096, 3 * 4096);
    NEED(pages);
    SILENT(inspect(draw(pages + 4096 - 8, "....aaaa===") + 10, 1));
    SILENT(inspect(draw(pages + 8192 - 8, ".....===aaaa") + 5, 1));
}

static void between_two_writes(void)
{
    REPORTED(inspect(DRAWN("aaaa....aaaa"), 12));
    SILENT(inspect(DRAWN("aaaa===aaaaa"), 12));
    SILENT(inspect(DRAWN("aaaaa======aaaaa"), 16));
    REPORTED(inspect(DRAWN("aaaaa.......aaaa"), 16));
}

static char *copy_of(const char *bytes, size_t offset)
{
    return memcpy((char *)fresh(48) + offset, bytes, 32);
}

static void after_a_copy(void)
{
    SILENT(inspect(copy_of(DRAWN(".....aaa==="), 0) + 10, 1));
    SILENT(inspect(copy_of(DRAWN(".....aaa==="), 3) + 10, 1));
    REPORTED(inspect(copy_of(DRAWN(".....aaa...."), 0) + 11, 1));
    REPORTED(inspect(copy_of(DRAWN(".....aaa...."), 3) + 11, 1));
}

int main(void)
{
    beside_a_write();
    with_the_write_outside_the_range();
    between_two_writes();
    after_a_copy();
    return 0;
}
#endif
