/*
 * Bytes that are data even if they hold the pattern. Each function excuses the pattern that its
 * range holds now, changes no state, and accepts wild addresses and sizes.
 */
#ifndef DEFCHECK_SHADOW_ACCEPTED_H
#define DEFCHECK_SHADOW_ACCEPTED_H

#include "pattern-scan.h"

/* The kernel may have written the bytes, or left some as they were. */
void dc_accept_output(uintptr_t address, size_t size);

/* The bytes came from a file or a peer. Their copies are data too. */
void dc_accept_input(uintptr_t address, size_t size);

/* The program called the bytes defined. So are whole copies of their runs. */
void dc_accept_request(uintptr_t address, size_t size);

/* A heap block is being freed. Copies of what a request has left in it stay data. */
void dc_end_acceptance(uintptr_t block, size_t size);

/* Whether an input or a request held a run of this phase and length. */
bool dc_has_accepted_shape(unsigned phase, size_t length);

/* Whether a run may be a copy of one that came as input, or of a part. `is_cut` if it ends a range.
 */
bool dc_may_be_input(unsigned phase, size_t length, bool is_cut);

#endif
