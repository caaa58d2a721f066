/* The heap works before it is started, but only for itself. */
#ifndef DEFCHECK_MALLOC_START_H
#define DEFCHECK_MALLOC_START_H

void dc_heap_start(void);

#endif
