/* What defcheck says on standard error, where no log can be used. Async-signal-safe. */
#ifndef DEFCHECK_BASE_FATAL_H
#define DEFCHECK_BASE_FATAL_H

#include <stddef.h>

#define DC_NO_ROOM_MESSAGE "no memory is left for defcheck's own use; raise the limit (ulimit -v)"

/* Prints why checking cannot go on and ends the process. Works before anything is started. */
_Noreturn void dc_fatal(const char *text);

/* Prints in the same way, and returns. */
void dc_complain(const char *text);

/* Returns 0 or -errno. */
long dc_write_all(int fd, const void *bytes, size_t size);

#endif
