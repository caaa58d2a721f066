/* The lines that end a run. */
#ifndef DEFCHECK_ERRORS_SUMMARY_H
#define DEFCHECK_ERRORS_SUMMARY_H

#include <stdint.h>

void dc_summary_print(void);

/* Of the program in which this process had its first error. */
uint32_t dc_seed_of_errors(void);

#endif
