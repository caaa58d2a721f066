#include "pattern.h"

#include "runtime/base/base.h"
#include "runtime/base/hash.h"
#include "runtime/base/initial-stack.h"

#include <sys/random.h>
#include <time.h>

uint64_t dc_pattern;

/* For checked code. A program may get a copy of this one, so the runtime keeps to its own. */
DC_EXPORT uint64_t __defcheck_pattern;

/* The loader makes that copy later, and from here. */
extern volatile uint64_t dc_original_pattern
    __attribute__((alias("__defcheck_pattern"), visibility("hidden")));

static uint32_t seed_in_use;

/*
 * A program's fixed data must not meet the pattern in some runs and miss it in others. So these
 * leave out what is common: multiples of 4, as in sizes and the low bytes of pointers; round
 * numbers; well-known fillers and magic numbers; and what starts a character of a major script.
 */
static const uint8_t utf8_continuations[] = {
    0x85, 0x86, 0x87, 0x8a, 0x8d, 0x8e, 0x8f, 0x91, 0x92, 0x93, 0x95, 0x97, 0x9a, 0x9b, 0x9d,
    0x9e, 0xa1, 0xa2, 0xa3, 0xa6, 0xa7, 0xae, 0xb1, 0xb2, 0xb3, 0xb5, 0xb6, 0xb7, 0xb9, 0xbd};
static const uint8_t high_bytes[] = {0xc1, 0xc5, 0xc6, 0xc7, 0xc9, 0xca, 0xcb, 0xce, 0xcf,
                                     0xd2, 0xd3, 0xd5, 0xd6, 0xd7, 0xd9, 0xda, 0xdb, 0xe1,
                                     0xea, 0xeb, 0xed, 0xf1, 0xf2, 0xf3, 0xf5, 0xf6, 0xf7};

/* Never in UTF-8. A 32-bit address that starts so is the kernel's, or in the gap below the stack.
 */
static const uint8_t top_bytes[] = {0xf9, 0xfa, 0xfb, 0xfd};

static uint32_t next_random(uint64_t *state)
{
    uint64_t mixed = dc_hash(++*state, 64);
    mixed = dc_hash(mixed ^ mixed >> 32, 64);
    return (uint32_t)dc_hash(mixed ^ mixed >> 29, 32);
}

static uint8_t pick(const uint8_t *bytes, size_t count, uint64_t *state)
{
    return bytes[(uint64_t)next_random(state) * count >> 32];
}

static uint8_t pick_for_offset(unsigned offset, uint64_t *state)
{
    if (offset % 4 == 3)
        return pick(top_bytes, sizeof top_bytes, state);
    /* Only after a top byte can a continuation not complete a character. */
    if (offset % 4 == 0 && next_random(state) % 2)
        return pick(utf8_continuations, sizeof utf8_continuations, state);
    return pick(high_bytes, sizeof high_bytes, state);
}

static bool holds_byte(uint64_t word, uint8_t byte)
{
    for (; word; word >>= 8)
        if ((uint8_t)word == byte)
            return true;
    return false;
}

uint64_t dc_pattern_of_seed(uint32_t seed)
{
    uint64_t state = (uint64_t)seed << 32, pattern = 0;
    for (unsigned offset = 0; offset < sizeof pattern;) {
        uint8_t byte = pick_for_offset(offset, &state);
        if (!holds_byte(pattern, byte))
            pattern |= (uint64_t)byte << 8 * offset++;
    }
    return pattern;
}

static uint32_t draw_seed(void)
{
    uint32_t seed = 0;
    if (DC_SYSCALL(SYS_getrandom, &seed, sizeof seed, GRND_NONBLOCK) != sizeof seed) {
        long now[2] = {0};
        DC_SYSCALL(SYS_clock_gettime, CLOCK_MONOTONIC, now);
        seed = (uint32_t)dc_hash((uint64_t)now[1] << 32 ^ (uint64_t)DC_SYSCALL(SYS_getpid), 32);
    }
    return seed ? seed : 1;
}

void dc_pattern_start(void)
{
    seed_in_use = dc_seed_in_environment(dc_initial_environment());
    if (!seed_in_use)
        seed_in_use = draw_seed();
    __defcheck_pattern = dc_pattern = dc_pattern_of_seed(seed_in_use);
    dc_original_pattern = dc_pattern;
}

uint32_t dc_fill_seed(void)
{
    return seed_in_use;
}
