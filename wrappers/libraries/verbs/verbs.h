/* What the rest of the library needs from the verbs hooks. */
#ifndef DEFCHECK_VERBS_H
#define DEFCHECK_VERBS_H

/* The adapter holds none of a child's memory. */
void dc_verbs_after_fork(void);

#endif
