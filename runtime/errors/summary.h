/* The lines that end a run. */
#ifndef DEFCHECK_ERRORS_SUMMARY_H
#define DEFCHECK_ERRORS_SUMMARY_H

#include <stdint.h>

/* Prints the summary, unless the run is quiet or its leader will print one for this process too. */
void dc_sum_up(void);

/* Of the program in which this process had its first error. */
uint32_t dc_seed_of_errors(void);

#endif
