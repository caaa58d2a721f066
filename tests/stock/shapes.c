/* Prints the name of each shape of frame that is not painted. */
#include "paint.h"

#include <alloca.h>

static volatile int one = 1, forty = 40;

#define FIXED(name, size)                      \
    static OPAQUE int name(int scale)          \
    {                                          \
        char buffer[size];                     \
        int result = is_painted(buffer, size); \
        return result * scale;                 \
    }

FIXED(small, 24)
FIXED(medium, 100)
FIXED(just_large, 128)
FIXED(large, 1000)
FIXED(pages, 10000)

/* With no register to save, the sub is the first instruction. */
static OPAQUE int bare(int unused)
{
    char buffer[32];
    (void)unused;
    return is_painted(buffer, sizeof buffer);
}

static OPAQUE int ends_of_huge(int unused)
{
    char buffer[100000];
    (void)unused;
    return is_painted(buffer, 1000) && is_painted(buffer + sizeof buffer - 1000, 1000);
}

static OPAQUE int after_early_return(int go_on)
{
    if (__builtin_expect(!go_on, 1))
        return 0;
    char buffer[200];
    return is_painted(buffer, sizeof buffer) * go_on;
}

#ifdef __x86_64__
static OPAQUE int array(int scale)
{
    char buffer[forty * scale];
    return is_painted(buffer, sizeof buffer);
}

static OPAQUE int allocas(int scale)
{
    int result = 1;
    for (int size = 0; size < 300 * scale; size += 8) {
        char *buffer = alloca(size);
        result &= is_painted(buffer, size);
        memset(buffer, 2, size);
    }
    return result;
}
#endif

#if defined __x86_64__ && !defined __OPTIMIZE__ && !defined __SSP_STRONG__
struct words {
    long first, unset[3];
};

static void copy_out(struct words *to)
{
    struct words local;
    local.first = 1;
    to->unset[0] = local.unset[0];
    to->unset[1] = local.unset[1];
    to->unset[2] = local.unset[2];
}

static int red_zone(int unused)
{
    struct words copy = {0};
    (void)unused;
    copy_out(&copy);
    return is_painted(copy.unset, sizeof copy.unset);
}
#define HAS_RED_ZONE_FRAME
#endif

#define SHAPE(name) {#name, name}

static const struct {
    const char *name;
    int (*function)(int);
} shapes[] = {
    SHAPE(small),    SHAPE(medium),  SHAPE(just_large),   SHAPE(large),
    SHAPE(pages),    SHAPE(bare),    SHAPE(ends_of_huge), SHAPE(after_early_return),
#ifdef __x86_64__
    SHAPE(array),    SHAPE(allocas),
#endif
#ifdef HAS_RED_ZONE_FRAME
    SHAPE(red_zone),
#endif
};

int main(void)
{
    find_pattern();
    for (volatile size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        dirty_the_stack();
        if (!shapes[i].function(one))
            printf("%s\n", shapes[i].name);
    }
    return 0;
}
