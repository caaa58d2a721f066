// Blocks that are allocated together lie together, whatever order their slots were freed in.
// expect: clean
// stock: yes
#include "case.h"

enum {
    BLOCKS = 1 << 16,
    SIZE = 100,
    PAGE = 4096
};

static char *blocks[BLOCKS];

int main(void)
{
    for (size_t i = 0; i < BLOCKS; i++)
        blocks[i] = fresh(SIZE);
    // An odd stride visits every block once.
    for (size_t i = 0; i < BLOCKS; i++)
        free(blocks[i * 7919 % BLOCKS]);

    size_t far_steps = 0;
    for (size_t i = 0; i < BLOCKS; i++) {
        blocks[i] = fresh(SIZE);
        memcpy(blocks[i], &i, sizeof i);
        far_steps += i && (uintptr_t)blocks[i] - (uintptr_t)blocks[i - 1] > PAGE;
    }
    NEED(far_steps < BLOCKS / 50);
    // No slot went out twice.
    for (size_t i = 0; i < BLOCKS; i++) {
        NEED(memcmp(blocks[i], &i, sizeof i) == 0);
        free(blocks[i]);
    }
    return 0;
}
