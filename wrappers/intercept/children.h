/* What the rest of defcheck needs to hear of a clone. Both run in the parent. */
#ifndef DEFCHECK_INTERCEPT_CHILDREN_H
#define DEFCHECK_INTERCEPT_CHILDREN_H

#include <stdint.h>

void dc_before_clone(uint64_t flags);
void dc_after_clone(uint64_t flags, int exit_signal, long child);

#endif
