// Unset bytes are found wherever stock code has copied them, at any offset.
// expect: not wrong count
// expect: Bytes 9-20 of 40 are uninitialised
// expect: ERROR SUMMARY: 170 errors
// stock: yes
#include "unset.h"

static void at_each_offset(char *bytes)
{
    for (size_t offset = 8; offset < 16; offset++)
        for (size_t length = 4; length <= 12; length += 4) {
            memset(bytes, 0, 40);
            SILENT(emit(bytes, 40));
            put_unset(bytes + offset, 0, length);
            REPORTED(emit(bytes, 40));
            SILENT(emit(bytes, offset); emit(bytes + offset + length, 40 - offset - length));
        }
}

static void from_each_offset(void)
{
    for (size_t from = 0; from < 8; from++)
        for (size_t size = 100; size <= 1000000; size *= 100) {
            char *bytes = memset(calloc(1, size), 't', size);
            put_unset(bytes + size - 8, from, 8);
            REPORTED(emit(bytes, size));
            fill_with_noise(bytes, size);
            put_unset(bytes + size / 2 + 1, from, 8);
            REPORTED(emit(bytes, size));
            fill_with_noise(bytes, size);
            put_unset(bytes + size - 8, from, 8);
            REPORTED(emit(bytes, size));
            free(bytes);
        }
}

static void narrowed(void)
{
    static int queue[64];
    for (size_t i = 0; i < 64; i++)
        put_unset(&queue[i], 0, sizeof queue[i]);
    REPORTED(emit(queue, sizeof queue));
}

int main(void)
{
    static char global[40];
    char local[40];
    put_unset(global + 9, 0, 12);
    REPORTED(emit(global, 40));
    at_each_offset(global);
    at_each_offset(local);
    at_each_offset(calloc(1, 40));
    at_each_offset(mmap(NULL, 40, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    narrowed();
    from_each_offset();
    return 0;
}
