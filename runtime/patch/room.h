/* Memory for code. */
#ifndef DEFCHECK_PATCH_ROOM_H
#define DEFCHECK_PATCH_ROOM_H

#include "runtime/base/base.h"

bool dc_protect_code(uintptr_t start, uintptr_t end, int protection);

/* Call it before anything else is mapped. */
void dc_reserve_room(void);

/* Writable pages that a jump reaches from both addresses, or NULL. `module_start` may be 0. */
uint8_t *dc_map_near(uintptr_t first, uintptr_t last, uintptr_t module_start, size_t size);

/* Puts a site's bytes into a copy of `size` bytes from `address`, as far as the two overlap. */
static inline void dc_copy_overlap(uintptr_t address, void *copy, size_t size, uintptr_t site,
                                   const uint8_t *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (site + i - address < size)
            ((uint8_t *)copy)[site + i - address] = bytes[i];
}

#endif
