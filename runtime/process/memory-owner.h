/* Tells a process from a child that runs in its memory, as after vfork. */
#ifndef DEFCHECK_PROCESS_MEMORY_OWNER_H
#define DEFCHECK_PROCESS_MEMORY_OWNER_H

#include <stdbool.h>

/* At the start, and in a child that has a copy of its own. */
void dc_claim_memory(void);

bool dc_owns_memory(void);

#endif
