/* The heap works before it is started, but only for itself. */
#ifndef DEFCHECK_MALLOC_START_H
#define DEFCHECK_MALLOC_START_H

/* Before the first block. */
void dc_heap_take_options(void);

void dc_heap_start(void);

/* Reports the stray writes that no free has found. */
void dc_heap_finish(void);

#endif
