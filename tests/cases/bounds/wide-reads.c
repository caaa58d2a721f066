// An aligned word or vector may reach past a block's end, and the extra bytes are then undefined.
// expect: not wrong count
// expect: Conditional jump
// expect: Invalid read of size 16
#include "tries.h"

typedef unsigned char vector __attribute__((vector_size(16)));
typedef uint32_t loose_word __attribute__((aligned(1)));

int main(void)
{
    char *text = memcpy(fresh(5), "four", 5);
    SILENT(NEED((*(volatile uint64_t *)text & 0xff) == 'f'));
    SILENT(NEED((*(volatile uint32_t *)(text + 4) & 0xff) == 0));
    REPORTED(if (*(volatile uint64_t *)text >> 56 == 7) sink++);

    volatile uint64_t kept;
    SILENT(kept = *(volatile uint64_t *)text);
    SILENT(NEED((kept & 0xff) == 'f'));
    REPORTED(if (kept >> 56 == 7) sink++);

    volatile vector lanes;
    SILENT(lanes = *(volatile vector *)text);
    SILENT(NEED(lanes[3] == 'r'));
    REPORTED(if (lanes[12] == 7) sink++);

    REPORTED(lanes = *(volatile vector *)(text + 16));
    REPORTED(sink = (int)*(volatile loose_word *)(text + 3));
    REPORTED(sink = *(volatile uint16_t *)(text + 4));
    REPORTED(*(volatile uint64_t *)text = 0);
    return 0;
}
