// A short run counts only while look-alikes have left it a chance, and each use has its own.
// expect: not wrong count
// expect: Bytes 1-3 of 8 are uninitialised
// expect: ERROR SUMMARY: 12 errors
// stock: yes
#include "unset.h"

/* No pattern has a multiple of 4, nor 0xfe. */
static void emit_look_alike(size_t size, size_t offset, size_t length, int which)
{

    char *bytes = calloc(1, size);
    memset(bytes + offset, 0x84 + 4 * which, length);
    SILENT(emit(bytes, size));
}

static char *with_shifted_padding(void)
{
    char *bytes = calloc(1, 16);
    put_unset(bytes + 6, 1, 3);
    return bytes;
}

static void padding(void)
{
    SILENT(emit(with_hole(8, 2, 2), 8));
    SILENT(emit(with_hole(8, 2, 3), 8));
    REPORTED(emit(with_hole(8, 1, 3), 8));
    REPORTED(emit(with_shifted_padding(), 16));

    /* Text and noise take no chance, and a value that repeats takes one. */
    static const char text[] =
        "a line with a \xe2\x9c\x93, a \xe2\x9c\x97 and an \xe2\x82\xac in the text";
    static char noise[4096];
    for (int i = 0; i < 100; i++) {
        emit(&text[i % 4], sizeof text - 5);
        emit(fill_with_noise(noise, sizeof noise), sizeof noise);
        emit_look_alike(8, 1, 3, 0);
    }
    REPORTED(emit(with_hole(8, 1, 3), 8));
    emit_look_alike(8, 1, 3, 1);
    SILENT(emit(with_hole(8, 1, 3), 8));
    emit_look_alike(16, 6, 3, 0);
    SILENT(emit(with_shifted_padding(), 16));
}

static void pieces(void)
{
    for (int which = 0; which < 6; which++)
        emit_look_alike(24, 8, 4, which);
    REPORTED(emit(with_hole(24, 8, 4), 24));
    emit_look_alike(24, 8, 4, 6);
    SILENT(emit(with_hole(24, 8, 4), 24));
    REPORTED(emit(with_hole(24, 8, 8), 24));
    REPORTED(emit(with_hole(48, 8, 4), 48));
    REPORTED(pwrite(scratch(), with_hole(24, 8, 4), 24, 0));
}

static void numbers(void)
{
    int fd = scratch(), unset = 0;
    put_unset(&unset, 0, sizeof unset);
    for (unsigned which = 0; which < 3; which++)
        SILENT(listen(fd, (int)(0xfe848485 + (which << 10))));
    REPORTED(listen(fd, unset));
    SILENT(listen(fd, (int)0xfefefefe); listen(fd, unset));
    REPORTED(shutdown(fd, unset));
}

static void in_noise(size_t size, size_t longest_missed)
{
    char *bytes = calloc(1, size);
    for (size_t length = longest_missed; length <= longest_missed + 1; length++) {
        put_unset(fill_with_noise(bytes, size) + size / 2, 0, length);
        bytes[size / 2 - 1] = bytes[size / 2 + length] = (char)0x84;
        EXPECT_ERRORS(length > longest_missed, emit(bytes, size));
    }
    free(bytes);
}

int main(void)
{
    in_noise(1024, 4);
    padding();
    pieces();
    numbers();
    in_noise(1024, 5);
    in_noise(8 << 20, 6);
    return 0;
}
