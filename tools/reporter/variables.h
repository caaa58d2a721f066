/* Names what lies at an address in a live frame of the program, by its debug data. */
#ifndef DEFCHECK_REPORTER_VARIABLES_H
#define DEFCHECK_REPORTER_VARIABLES_H

#include "runtime/errors/message.h"

/* Answers a DC_REQUEST_VARIABLE. */
void dc_variables_answer(const struct dc_field *subject, struct dc_message *request,
                         struct dc_message *reply);

/* Answers a DC_REQUEST_MAP. */
void dc_variables_draw(const struct dc_field *subject, struct dc_message *request,
                       struct dc_message *reply);

#endif
