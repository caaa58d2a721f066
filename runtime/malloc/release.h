/* What the operators need of the malloc family. */
#ifndef DEFCHECK_MALLOC_RELEASE_H
#define DEFCHECK_MALLOC_RELEASE_H

#include "misuse.h"

/* Frees a block, and holds it to the claim. */
void dc_delete(void *pointer, const struct dc_claim *claim, dc_stack_id stack);

#endif
