/* The word that fills fresh memory, by address modulo 8. Each exec draws its own. */
#ifndef DEFCHECK_SHADOW_PATTERN_H
#define DEFCHECK_SHADOW_PATTERN_H

#include <stdint.h>

extern uint64_t dc_pattern __attribute__((visibility("hidden")));

#define DC_PATTERN (+dc_pattern)

/* Runs while the library is relocated, so it may call nothing outside it. */
void dc_pattern_start(void);

/* The number with which --fill-seed repeats this process's pattern. Never 0. */
uint32_t dc_fill_seed(void);

/* The bytes differ, none is 0, 0xff or ASCII, and no UTF-8 character lies among them. As a pointer
 * of either size it is unmapped. */
uint64_t dc_pattern_of_seed(uint32_t seed);

/* The last --fill-seed that an environment gives, or 0. Mistakes are left to the options' parser.
 */
uint32_t dc_seed_in_environment(char *const *environment);

#endif
