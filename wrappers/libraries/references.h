/* The addresses of functions that the loader gave out before defcheck could change their symbols.
 */
#ifndef DEFCHECK_LIBRARIES_REFERENCES_H
#define DEFCHECK_LIBRARIES_REFERENCES_H

/* Has every loaded module but defcheck's own refer to the thunks of the present bindings. */
void dc_redirect_references(void);

#endif
