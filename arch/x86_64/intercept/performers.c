/* The calls that need a performer on x86_64 alone. */
#include "wrappers/intercept/memory/own-maps.h"

DC_PERFORMS(SYS_open, dc_perform_open);
DC_PERFORMS(SYS_openat, dc_perform_open);
