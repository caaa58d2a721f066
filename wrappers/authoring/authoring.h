/* What defcheck does for people who write specs. */
#ifndef DEFCHECK_AUTHORING_H
#define DEFCHECK_AUTHORING_H

#include "wrappers/engine/host.h"

/* Generated: "\nNUMBER NAME or NAME..." for each request number that the kernel's headers have.
 * A request that takes a length has "NUMBER*", with a size of 0. */
extern const char dc_request_names[];

/* start.c: adds one line to the file that an option names. */
void dc_append_line(const char *pattern, const struct dc_text *line);

/* advice.c */
void dc_advise_on_request(const struct dc_call *call, struct dc_text *warning);

/* arguments.c: what an ioctl with no spec may have reached. */

#define DC_MAX_REACHED 9
#define DC_MAX_REACHED_SIZE 1024

/* The argument comes first, and then what its words point to. */
struct dc_reach {
    size_t count;
    struct dc_reached {
        uintptr_t address;
        size_t size;
        size_t pointer_offset;
    } parts[DC_MAX_REACHED];
};

void dc_find_reach(const struct dc_call *call, struct dc_reach *reach);

/* failed-requests.c */
void dc_suspect_request(const struct dc_call *call);

/* start.c */
void dc_authoring_start(void);

/* record.c */
long dc_perform_and_record(struct dc_call *call, dc_syscall_performer *perform, void *context);

/* verify.c */
long dc_perform_and_verify(struct dc_call *call, dc_syscall_performer *perform, void *context);

#endif
