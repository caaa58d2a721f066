/* Starts the reporter so that the program gets no SIGCHLD and its wait finds no child. */
#ifndef DEFCHECK_ERRORS_SPAWN_H
#define DEFCHECK_ERRORS_SPAWN_H

#include <stdbool.h>

/*
 * The reporter gets a copy of `socket`; if it fails to start, that just closes. Needs the session.
 * Returns the child that stays as its parent, or 0.
 */
int dc_spawn_reporter(int socket);

bool dc_adopts_orphans(void);

#endif
