/* Starts the reporter so that the program gets no SIGCHLD and its wait finds no child. */
#ifndef DEFCHECK_REPORT_SPAWN_H
#define DEFCHECK_REPORT_SPAWN_H

/* The reporter gets a copy of `socket`; if it fails to start, that just closes. Needs the session.
 */
void dc_spawn_reporter(int socket);

#endif
