#include "room.h"

#include "trampoline.h"

#include <sys/mman.h>

#define ADDRESSES_TO_TRY 64

/* With a shorter reach, defcheck's own memory would soon take all that lies near the libraries. */
#define AMPLE_REACH ((size_t)256 << 20)
#define RESERVE_SIZE ((size_t)1 << 20)

static uintptr_t reserve_start;
static atomic_uintptr_t reserve_end;

void dc_reserve_room(void)
{
    if (dc_trampoline_reach >= AMPLE_REACH)
        return;
    long start =
        DC_SYSCALL(DC_SYS_MMAP, 0, RESERVE_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    if (dc_failed(start))
        return;
    reserve_start = start;
    reserve_end = reserve_start + RESERVE_SIZE;
}

static uint8_t *take_from_reserve(uintptr_t lowest, uintptr_t highest, size_t size)
{
    size = dc_round_up(size, DC_PAGE_SIZE);
    uintptr_t end = reserve_end, start = end - size;
    if (size > end - reserve_start || start < lowest || end > highest ||
        !atomic_compare_exchange_strong(&reserve_end, &end, start) ||
        !dc_protect_code(start, end, PROT_READ | PROT_WRITE))
        return NULL;
    dc_pages_adopt(start, size);
    return (uint8_t *)start;
}

bool dc_protect_code(uintptr_t start, uintptr_t end, int protection)
{
    start = dc_round_down(start, DC_PAGE_SIZE);
    return DC_SYSCALL(SYS_mprotect, start, end - start, protection) == 0;
}

uint8_t *dc_map_near(uintptr_t first, uintptr_t last, uintptr_t module_start, size_t size)
{
    uintptr_t lowest = last - dc_min(last, dc_trampoline_reach);
    uintptr_t highest = first + dc_min(~first, dc_trampoline_reach);
    uintptr_t step = dc_round_up((highest - lowest) / ADDRESSES_TO_TRY, DC_PAGE_SIZE);
    /* Above an executable it would be in the way of brk. If that is taken, the kernel chooses.
     */
    uintptr_t below = dc_round_down(module_start - dc_min(module_start, size), DC_PAGE_SIZE);
    for (uintptr_t i = 0; lowest < highest && i < ADDRESSES_TO_TRY; i++) {
        uintptr_t room = DC_SYSCALL(DC_SYS_MMAP, i ? lowest + i * step : below, size,
                                    PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
        if (dc_failed((long)room))
            break;
        if (room >= lowest && room + size <= highest) {
            dc_pages_adopt(room, size);
            return (uint8_t *)room;
        }
        DC_SYSCALL(SYS_munmap, room, size);
    }
    return take_from_reserve(lowest, highest, size);
}
