/* What the gdb command defcheck-bits prints. */
#include "requests.h"

#include "runtime/shadow/witness.h"

#include <stdio.h>

#define MOST_BYTES 1024
#define BYTES_PER_LINE 16

static const char *spell(uintptr_t address, char digits[3])
{
    struct dc_bad_run bad;
    if (dc_find_unaddressable(address, 1, &bad))
        return "__";
    /* A byte is judged with its word, as a lone one could be a coincidence. */
    uintptr_t word = dc_round_down(address, sizeof(uint64_t));
    uint64_t bits = dc_undefined_bits(word, sizeof bits, false) >> (address - word) * 8;
    (void)snprintf(digits, 3, "%02x", (unsigned)(uint8_t)bits);
    return digits;
}

const char *defcheck_definedness(uintptr_t address, size_t size)
{
    static char text[MOST_BYTES * 5];
    char *end = text, digits[3];
    for (size_t i = 0; i < dc_min(size, MOST_BYTES); i++) {
        if (i % BYTES_PER_LINE == 0)
            end += sprintf(end, "%s%p:", i ? "\n" : "", (void *)(address + i));
        end += sprintf(end, " %s", spell(address + i, digits));
    }
    (void)sprintf(end, size > MOST_BYTES ? "\n(only the first %d bytes)\n" : "\n", MOST_BYTES);
    return text;
}
