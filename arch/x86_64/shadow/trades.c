/*
 * A program may insist on an address where states lie. If nothing is mapped at the addresses that
 * those states describe, the two trade places, a large lot at a time.
 */
#include "trades.h"

#include "runtime/shadow/layout.h"

#include <sys/mman.h>

#define LOT_SIZE ((uintptr_t)1 << 32)
#define LOTS (2 * DC_SHADOW_FLIP / LOT_SIZE)

enum {
    AS_AT_THE_START,
    GIVEN, /* to the program */
    TAKEN, /* from it */
};

atomic_bool dc_has_traded;

static _Atomic uint8_t lots[LOTS];
static atomic_size_t size_gained;
static struct dc_lock lock;

static bool take(uintptr_t start)
{
    if (start >= LOTS * LOT_SIZE || lots[start / LOT_SIZE] == TAKEN)
        return start < LOTS * LOT_SIZE;
    if (!start || dc_covered_at_the_start(start, LOT_SIZE) < LOT_SIZE ||
        dc_failed(dc_map_states(start, LOT_SIZE)))
        return false;
    lots[start / LOT_SIZE] = TAKEN;
    size_gained += LOT_SIZE;
    return true;
}

/* States are offset from the bytes that they describe, so the lots on both sides are needed too. */
static bool give(uintptr_t start)
{
    if (dc_shadow_covered(start, LOT_SIZE) == LOT_SIZE)
        return true;
    uintptr_t opposite = start ^ DC_SHADOW_FLIP;
    if (lots[start / LOT_SIZE] == TAKEN || !take(opposite) || !take(opposite - LOT_SIZE) ||
        !take(opposite + LOT_SIZE))
        return false;
    DC_SYSCALL(SYS_munmap, start, LOT_SIZE);
    lots[start / LOT_SIZE] = GIVEN;
    size_gained -= LOT_SIZE;
    return true;
}

void dc_shadow_make_way(uintptr_t address, size_t size)
{
    if (!dc_overlaps_shadow(address, size) || size > LOTS * LOT_SIZE - address)
        return;
    uint64_t mask = dc_lock_without_signals(&lock);
    dc_has_traded = true;
    for (uintptr_t lot = dc_round_down(address, LOT_SIZE); lot < address + size && give(lot);)
        lot += LOT_SIZE;
    dc_unlock_with_signals(&lock, mask);
}

size_t dc_covered_after_trades(uintptr_t address, size_t size)
{
    if (address >= LOTS * LOT_SIZE)
        return 0;
    uint8_t kind = lots[address / LOT_SIZE];
    size = kind == GIVEN ? size : dc_covered_at_the_start(address, size);
    uintptr_t end = dc_round_down(address, LOT_SIZE);
    while (kind != TAKEN && end < LOTS * LOT_SIZE && lots[end / LOT_SIZE] == kind &&
           (end <= address || end - address < size))
        end += LOT_SIZE;
    return end > address ? dc_min(size, end - address) : 0;
}

size_t dc_size_gained_by_trades(void)
{
    return size_gained;
}
