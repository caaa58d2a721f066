// Seeded random fills, copies and reallocations leave exactly the definedness of a simple model.
// expect: clean
#include "case.h"
#include <defcheck.h>

#define SIZE 300

static unsigned char model[SIZE];

static void compare_with_model(const char *block)
{
    unsigned char bits[SIZE];
    NEED(DEFCHECK_GET_VBITS(block, bits, SIZE) == 1);
    NEED(memcmp(bits, model, SIZE) == 0);
}

int main(void)
{
    unsigned seed = 1;
    char *block = fresh(SIZE), *unset = fresh(SIZE);
    memset(model, 0xff, SIZE);
    for (int round = 0; round < 4000; round++) {
        size_t size = (size_t)rand_r(&seed) % (round % 3 ? 20 : 120);
        size_t to = (size_t)rand_r(&seed) % (SIZE - size),
               from = (size_t)rand_r(&seed) % (SIZE - size);
        if (round % 2) {
            to -= to % 8;
            from -= from % 8;
        }
        switch (rand_r(&seed) % 5) {
        case 0:
            memset(block + to, round, size);
            memset(model + to, 0, size);
            break;
        case 1:
            memcpy(block + to, unset + to / 2, size);
            memset(model + to, 0xff, size);
            break;
        case 2:
            NEED((block = realloc(block, 5 * SIZE)) && (block = realloc(block, SIZE)));
            break;
        default:
            memmove(block + to, block + from, size);
            memmove(model + to, model + from, size);
        }
        compare_with_model(block);
    }
    return 0;
}
