/* Blocks and pools that a program's own allocator declares. */
#ifndef DEFCHECK_REQUESTS_CUSTOM_BLOCKS_H
#define DEFCHECK_REQUESTS_CUSTOM_BLOCKS_H

#include "internal/memory.h"

/* `kind` is one of the MALLOCLIKE and POOL requests. */
uintptr_t dc_serve_allocator_request(uintptr_t kind, const uintptr_t *arguments, bool is_checked);

/* The smallest such block that holds `address`. Takes no lock, and time for every block. */
struct dc_place dc_custom_block_describe(uintptr_t address);

/* Takes no lock: the other threads must be stopped. */
void dc_for_each_custom_block(void (*visit)(const struct dc_place *block, void *context),
                              void *context);

#endif
