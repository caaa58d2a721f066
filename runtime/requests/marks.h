/* Makes memory undefined or defined at the program's request. */
#ifndef DEFCHECK_REQUESTS_MARKS_H
#define DEFCHECK_REQUESTS_MARKS_H

#include "runtime/blocks/container.h"

/* Who says that bytes are undefined. Only checked code lets us see when stock code runs next. */
struct dc_requester {
    dc_origin_id origin;
    bool is_checked;
};

/* Changes no byte. */
void dc_request_undefined(uintptr_t address, size_t size, struct dc_requester requester);

/* Sets the undefined bits of an addressable range. */
void dc_request_bits(uintptr_t address, const uint8_t *bits, size_t size,
                     struct dc_requester requester);

void dc_request_defined(uintptr_t address, size_t size);

/* Of the request in progress, if the patcher diverted it; otherwise zeros. */
extern _Thread_local struct dc_request_site {
    uintptr_t return_address, stack_pointer;
} dc_diverted_request;

dc_stack_id dc_request_stack(void);

#endif
