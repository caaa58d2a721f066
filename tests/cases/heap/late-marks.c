// A stock program's blocks get their states only when they are asked about, and lose nothing by it.
// expect: not wrong count
// expect: 9 errors
// stock: only
// needs: kernel
#include "../tries.h"
#include "footprint.h"

enum {
    SIZE = 1000,
    HOLE = 40,
};

/* Four bytes amid text are too few to be known by their value. */
static char *with_hole(char *block, size_t size)
{
    memset(block, 'x', HOLE);
    memset(block + HOLE + 4, 'x', size - HOLE - 4);
    return block;
}

static void save_memory(void)
{
    size_t before = status_figure("VmRSS");
    for (size_t i = 0; i < 32 * MIB / SIZE; i++)
        fresh(SIZE);
    NEED(status_figure("VmRSS") < before + 48 * MIB);
}

static void send_without_states(void)
{
    size_t before = status_figure("VmRSS");
    for (size_t i = 0; i < 16; i++) {
        int null = open("/dev/null", O_WRONLY);
        NEED(write(null, memset(fresh(MIB), 'x', MIB), MIB) == MIB && close(null) == 0);
    }
    NEED(status_figure("VmRSS") < before + 24 * MIB);
}

/* Such a block is filled at once, over states that say it is defined. */
static char *reused_large_block(void)
{
    for (int i = 0; i < 20; i++) {
        char *block = memset(fresh(MIB), 'x', MIB);
        emit(block, 1);
        emit(block, MIB);
        free(block);
    }
    return fresh(MIB);
}

/* Each try has a size class of its own, where nothing has been asked about yet. */
int main(void)
{
    save_memory();
    send_without_states();
    char *early = fresh(3000);
    REPORTED(emit(with_hole(fresh(1200), 1200), 1200));
    REPORTED(emit(realloc(with_hole(fresh(1400), 1400), 1410), 1400));
    REPORTED(emit(realloc(with_hole(fresh(1600), 1600), 1800), 1600));
    REPORTED(emit(realloc(with_hole(fresh(2000), 2000), MIB), 2000));

    REPORTED(emit(with_hole(reused_large_block(), MIB), MIB));
    REPORTED(emit(realloc(with_hole(reused_large_block(), MIB), MIB + 1), MIB));
    REPORTED(emit(realloc(with_hole(reused_large_block(), MIB), 8 * MIB), MIB));

    char *grown = realloc(memset(calloc(1, HOLE), 'x', HOLE), 2200);
    REPORTED(emit(with_hole(grown, 2200), 2200));

    /* The kernel's bytes are data, even if they are the very pattern that they replace. */
    int file = scratch();
    char *block = with_hole(fresh(2500), 2500), *other = with_hole(fresh(2700), 2700);
    REPORTED(NEED(write(file, block, 2500) == 2500));
    NEED(pread(file, other, 2500, 0) == 2500);
    SILENT(emit(other, 2700));

    unsigned char bits[8];
    NEED(DEFCHECK_GET_VBITS(early, bits, sizeof bits) == 1 && bits[0] == 0xff && bits[7] == 0xff);
    return 0;
}
