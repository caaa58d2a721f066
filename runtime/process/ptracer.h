/* Who may trace this process, where Yama asks. */
#ifndef DEFCHECK_PROCESS_PTRACER_H
#define DEFCHECK_PROCESS_PTRACER_H

#include <stdbool.h>

/* Whom the program has allowed to trace it under Yama, as PR_SET_PTRACER takes it. */
extern long dc_programs_ptracer;

/* Sets that again, after defcheck has named another. */
void dc_restore_ptracer(void);

/* At the start, and in a forked child. */
void dc_ptracer_start(bool is_forked_child);

#endif
