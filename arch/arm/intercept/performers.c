/* The calls that need a performer on armhf alone. */
#include "wrappers/intercept/sandbox/rights-calls.h"

DC_PERFORMS(SYS_setgid32, dc_perform_rights_change);
DC_PERFORMS(SYS_setgroups32, dc_perform_rights_change);
DC_PERFORMS(SYS_setregid32, dc_perform_rights_change);
DC_PERFORMS(SYS_setresgid32, dc_perform_rights_change);
DC_PERFORMS(SYS_setresuid32, dc_perform_setresuid);
DC_PERFORMS(SYS_setreuid32, dc_perform_setreuid);
DC_PERFORMS(SYS_setuid32, dc_perform_setuid);
