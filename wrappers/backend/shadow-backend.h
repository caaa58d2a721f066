/* defcheck's own backend passes on what it does not deal with. */
#ifndef DEFCHECK_BACKEND_SHADOW_BACKEND_H
#define DEFCHECK_BACKEND_SHADOW_BACKEND_H

#include "backend.h"

extern void (*dc_on_resource_note)(const struct dc_resource_note *note);

#endif
