/* Unwinds a copy of the program's stack by its debug data. */
#ifndef DEFCHECK_REPORTER_UNWINDING_H
#define DEFCHECK_REPORTER_UNWINDING_H

#include "runtime/errors/message.h"

/* Answers a DC_REQUEST_UNWIND. */
void dc_unwinding_answer(uint64_t generation, struct dc_message *request, struct dc_message *reply);

/* Addresses may mean something else from now on. */
void dc_unwinding_forget(void);

#endif
