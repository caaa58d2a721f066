/*
 * Hands all of standard input to the kernel: in pieces of every size, as fields amid zeros, and as
 * arguments. It is mapped, since what a read brings would be excused. With an argument, 8 unset
 * bytes follow, to show that the search is still awake.
 */
#include "../cases/case.h"

#define LARGEST_PIECE_BITS 16

static unsigned char piece[1 << LARGEST_PIECE_BITS];

static void as_field(int out, const unsigned char *bytes, size_t size)
{
    unsigned char record[32] = {0};
    memcpy(record + 8, bytes, size);
    NEED(write(out, record, sizeof record) == sizeof record);
}

static void as_numbers(int out, const unsigned char *bytes)
{
    struct linger linger;
    memcpy(&linger, bytes, sizeof linger);
    setsockopt(out, SOL_SOCKET, SO_LINGER, &linger, sizeof linger);
    listen(out, linger.l_linger);
}

int main(int count, char **words)
{
    size_t left = (size_t)lseek(0, 0, SEEK_END), size = 0;
    const unsigned char *bytes = mmap(NULL, left, PROT_READ, MAP_PRIVATE, 0, 0);
    int out = open("/dev/null", O_WRONLY);
    FILE *stream = fdopen(out, "w");
    NEED(bytes != MAP_FAILED && stream);
    for (size_t round = 0; left; round++, bytes += size, left -= size) {
        size = 1 + round * 2654435761U % ((size_t)2 << round % LARGEST_PIECE_BITS);
        size = size < left ? size : left;
        memcpy(piece, bytes, size);
        if (round % 5)
            NEED(write(out, piece, size) == (ssize_t)size);
        else
            NEED(fwrite(piece, size, 1, stream) == 1);
        as_field(out, piece, size < 16 ? size : 4);
        as_numbers(out, piece);
    }
    if (count > 1) {
        memcpy(piece + 101, fresh(8), 8);
        NEED(write(out, piece, 200) == 200);
    }
    return 0;
}
