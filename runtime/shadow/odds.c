#include "odds.h"

/*
 *             a look-alike is the pattern with odds of    chances    in all
 * number      2 in 96 * 127 * 127 * 63                    32 * 4     2.6e-6
 * piece       6 in 127^4                                  16 * 7     2.6e-6
 * padding     2 in 127^3                                  2 + 1      2.9e-6
 * longer      8 in 256^length, at each byte               see below  1.7e-6
 */
#define NUMBER_SITES 32
#define PIECE_SITES 16
#define MOST_CHANCES 7

/* Each length from 5 to 11 gets odds of 2^-22: 5 bytes count in the first 32 KiB, 6 up to 8 MiB. */
#define FIRST_TELLING_LENGTH 5
#define BYTES_AT_FIRST_LENGTH (32 << 10)

/* A range with no high bytes is never counted. These make up for that in the shortest. */
#define SURCHARGE 8

struct account {
    atomic_uintptr_t site;
    _Atomic uint32_t look_alikes[MOST_CHANCES];
};

static struct account for_numbers[NUMBER_SITES], for_pieces[PIECE_SITES], for_padding[2];

static const struct allowance {
    struct account *accounts;
    size_t sites, chances;
} allowances[] = {
    [DC_SHORT_NUMBER] = {for_numbers, NUMBER_SITES, 4},
    [DC_SHORT_PIECE] = {for_pieces, PIECE_SITES, MOST_CHANCES},
    [DC_SHORT_PADDING] = {&for_padding[0], 1, 2},
    [DC_SHORT_SHIFTED_PADDING] = {&for_padding[1], 1, 1},
};

static _Atomic uint64_t counted_bytes;

/* The site's account, or else a vacant one; NULL if all belong to others. */
static struct account *account_for(const struct allowance *allowance, uintptr_t site)
{
    for (size_t i = 0; i < allowance->sites; i++) {
        uintptr_t owner = allowance->accounts[i].site;
        if (!owner || owner == site || allowance->sites == 1)
            return &allowance->accounts[i];
    }
    return NULL;
}

bool dc_has_chance_left(enum dc_short_run kind, uintptr_t site)
{
    const struct account *account = account_for(&allowances[kind], site);
    return account && !account->look_alikes[allowances[kind].chances - 1];
}

/* Takes a vacant account for the site, if it has none. */
static struct account *own_account(const struct allowance *allowance, uintptr_t site)
{
    struct account *account;
    while ((account = account_for(allowance, site)) && !account->site &&
           !atomic_compare_exchange_strong(&account->site, &(uintptr_t){0}, site))
        continue;
    return account;
}

void dc_use_chance(enum dc_short_run kind, uintptr_t site, uint32_t look_alike)
{
    struct account *account = own_account(&allowances[kind], site);
    for (size_t i = 0; account && i < allowances[kind].chances; i++) {
        uint32_t seen = account->look_alikes[i];
        if (!seen && atomic_compare_exchange_strong(&account->look_alikes[i], &seen, look_alike))
            return;
        /* The same value cannot be the pattern the next time either. */
        if (seen == look_alike)
            return;
    }
}

size_t dc_telling_length(size_t size)
{
    uint64_t added = (uint64_t)size + SURCHARGE;
    uint64_t total = atomic_fetch_add_explicit(&counted_bytes, added, memory_order_relaxed) + added;
    size_t length = FIRST_TELLING_LENGTH;
    for (total /= BYTES_AT_FIRST_LENGTH; total; total /= 256)
        length++;
    return length;
}
