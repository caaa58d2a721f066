// Values keep exactly their undefined bits while registers carry them past stores, calls and loops.
// expect: clean
#include "case.h"
#include <defcheck.h>

#define CELLS 16

/* Undefined bits in a common value would lapse. */
#define RARE_BYTES 0x80808080

#define APART static __attribute__((noinline))

/* Beside each cell and variable lie the bits of it that should be undefined. */
static uint32_t cells[CELLS], cell_bits[CELLS];
static const uint32_t *unset;
static unsigned seed = 1;

#define DECLARE(name) uint32_t name = 0, name##_bits = 0;
#define LOAD(name) (at = pick(CELLS), (name) = cells[at], name##_bits = cell_bits[at]);
#define STORE(name) (at = pick(CELLS), cells[at] = (name), cell_bits[at] = name##_bits);
#define MOVE(to, from) ((to) = (from), to##_bits = from##_bits)
#define TURN(value) ((value) << 8 | (value) >> 24)
#define COMPARE(name) compare(name, name##_bits);

#define FEW(X) X(a) X(b) X(c)
#define FIVE(X, name) X(name##0) X(name##1) X(name##2) X(name##3) X(name##4)

/* More than a frame has places for. */
#define MANY(X) FIVE(X, p) FIVE(X, q) FIVE(X, r) FIVE(X, s) FIVE(X, t) FIVE(X, u)

APART unsigned pick(unsigned count)
{
    return (unsigned)rand_r(&seed) % count;
}

APART void compare(uint32_t value, uint32_t expected)
{
    static uint32_t copy, bits;
    copy = value;
    NEED(DEFCHECK_GET_VBITS(&copy, &bits, sizeof bits) == 1 && bits == expected);
}

APART uint32_t second_of(uint32_t first, uint32_t second)
{
    (void)first;
    return second;
}

/* Most cells are defined, so that the usual and the rare paths take turns. */
APART void refill(void)
{
    for (size_t i = 0; i < CELLS; i++) {
        cell_bits[i] = pick(4) ? 0 : pick(UINT16_MAX) * 0x10001 & 0x3f3f3f3f;
        cells[i] = (*unset & cell_bits[i]) | RARE_BYTES;
    }
}

APART void shuffle_few(uint32_t given, uint32_t given_bits)
{
    FEW(DECLARE) DECLARE(spare) unsigned at;
    MOVE(a, given);
    for (unsigned left = pick(12); left; left--) {
        switch (pick(7)) {
        case 0:
            LOAD(a) break;
        case 1:
            STORE(b) break;
        case 2:
            MOVE(spare, a), MOVE(a, b), MOVE(b, c), MOVE(c, spare);
            continue;
        case 3:
            b = TURN(a) ^ left, b_bits = TURN(a_bits);
            break;
        case 4:
            c = second_of(a, b), c_bits = b_bits;
            break;
        case 5:
            do
                MOVE(spare, c), MOVE(c, b), MOVE(b, spare);
            while (pick(2));
            break;
        default:
            a = a_bits = 0;
        }
        if (!pick(3))
            COMPARE(c)
    }
    FEW(COMPARE) COMPARE(given)
}

APART void hold_many(void)
{
    MANY(DECLARE) unsigned at;
    MANY(LOAD) refill();
    MANY(COMPARE)
}

int main(void)
{
    unset = fresh(sizeof *unset);
    for (int round = 0; round < 300; round++) {
        refill();
        shuffle_few(cells[0], cell_bits[0]);
        hold_many();
    }
    return 0;
}
