/* The reporter keeps no rights that the program has given up. */
#ifndef DEFCHECK_REPORTER_RIGHTS_H
#define DEFCHECK_REPORTER_RIGHTS_H

#include "runtime/errors/message.h"

/* Gives up what the reporter never needs: new privileges, exec, sockets, other processes. */
void dc_rights_start(void);

/* Obeys DC_REQUEST_RIGHTS. False if the program has a root that the reporter cannot enter. */
bool dc_rights_follow(const struct dc_field *subject, struct dc_message *request);

#endif
