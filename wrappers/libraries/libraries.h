/* Checks calls of the functions that library specs describe. */
#ifndef DEFCHECK_LIBRARIES_H
#define DEFCHECK_LIBRARIES_H

#include "defcheck/wrapper.h"

/* Puts a module's functions ahead of all others. Call it before dc_libraries_start. */
void dc_add_functions(defcheck_lister *lister);

/* Wraps the libraries that are loaded, and from now on each one that the loader maps. */
void dc_libraries_start(void);

#endif
