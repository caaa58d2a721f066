/* The heap works before this, but only for itself. */
#include "family.h"
#include "slots.h"

#include "internal/lifecycle.h"

void dc_heap_start(void)
{
    dc_heap_watch_forks();
    dc_family_start();
}
