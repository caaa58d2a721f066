/* The word that fills fresh memory, by address modulo 8. */
#ifndef DEFCHECK_SHADOW_PATTERN_H
#define DEFCHECK_SHADOW_PATTERN_H

#include <stdint.h>

extern uint64_t dc_pattern __attribute__((visibility("hidden")));

#define DC_PATTERN (+dc_pattern)

#endif
