/* Client requests, whichever header they came through. */
#ifndef DEFCHECK_REQUESTS_H
#define DEFCHECK_REQUESTS_H

#include "defcheck.h"

#include "runtime/base/base.h"

#define DC_REQUEST_ARGUMENTS 4

/* An unknown kind gives `fallback`. */
uintptr_t dc_serve_request(uintptr_t kind, const uintptr_t *arguments, uintptr_t fallback);

DC_EXPORT defcheck_request_function defcheck_request;

/* The plugin calls this in place of Valgrind's instruction sequence. */
DC_EXPORT uint64_t __defcheck_valgrind_request(const uintptr_t *words, uintptr_t fallback);

/* Where the patcher has diverted that sequence, in a frame with that stack pointer. */
uintptr_t dc_serve_stock_valgrind_request(const uintptr_t *words, uintptr_t fallback,
                                          uintptr_t return_address, uintptr_t stack_pointer);

/* For debuggers: describes a range, in a buffer that the next call reuses. */
DC_EXPORT const char *defcheck_definedness(uintptr_t address, size_t size);

#endif
