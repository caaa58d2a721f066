/* What the program holds and spends, by stack: kernel objects, memory over time and calls. */
#ifndef DEFCHECK_PROFILE_H
#define DEFCHECK_PROFILE_H

#include "runtime/base/text.h"
#include "runtime/base/vector.h"
#include "wrappers/backend/backend.h"

void dc_profiling_start(void);
void dc_profiling_after_fork(void);

/* Reports what is still open, and writes the profiles. */
void dc_profiling_finish(void);
void dc_profiling_print_status(void);

extern bool dc_memory_is_profiled;

/* `change` is 1 for a block that comes, and -1 for one that goes. */
void dc_memory_profile_heap(dc_stack_id allocated, int change, size_t size);

void dc_memory_profile_start(void);
void dc_memory_profile_render(struct dc_vector *file);
void dc_memory_profile_print_growth(void);
void dc_memory_profile_restart_growth(void);

void dc_resources_note(const struct dc_resource_note *note);

/* Between the files of this folder. Most of it needs the lock. */

extern struct dc_lock dc_profiling_lock;

/* One stack's share of one kind of thing. Never freed. */
struct dc_share {
    struct dc_share *next, *next_of_stack;
    dc_stack_id stack;
    uint32_t number;
    const char *label; /* a kind of resource or a call's name; "" for the heap */
    int64_t count, bytes, nanoseconds;

    int64_t bytes_at_mark, bytes_at_peak;
    uint64_t peak_seen; /* the peak that `bytes_at_peak` belongs to */
    const char *device;

    /* Of the objects on the device that is being closed. */
    int64_t abandoned_count, abandoned_bytes;
};

struct dc_share_list {
    struct dc_share *first;
    uint32_t count;
};

extern struct dc_share_list dc_holding_shares, dc_calling_shares;

/* The label is copied. */
struct dc_share *dc_share_for(struct dc_share_list *list, dc_stack_id stack, const char *label);

/* Has the reporter keep the stacks of the list, under the shares' numbers. */
void dc_shares_send(const struct dc_share_list *list);

/* Changes what a share holds, and notes that over time if memory is profiled. */
void dc_share_change(struct dc_share *share, int64_t count, int64_t bytes);

int64_t dc_nanoseconds_now(void);

/* Adds `size` bytes at `start` to the mappings, or removes them if there is no share. */
void dc_mappings_set(uintptr_t start, size_t size, struct dc_share *share);

#define DC_DESCRIPTION_SIZE 192

/* Such as "/dev/dri/card0 (virtio_gpu)", built in `text`. */
const char *dc_what_fd_is(struct dc_text text, int fd);
bool dc_fd_is_open(long fd);
dc_stack_id dc_fd_opened_at(int fd);

enum dc_maker {
    DC_MADE_BY_LIBRARY,
    DC_MADE_THROUGH_GBM, /* a buffer for the program, or the driver's own */
    DC_MADE_BY_PROGRAM,
};

/* Who wants the object that the current call creates. */
enum dc_maker dc_maker_here(void);

/* Reports the share's abandoned objects. `closed` is 0 if the close was not seen. */
void dc_report_abandoned(const struct dc_share *share, const char *device, dc_stack_id closed);

void dc_resources_after_fork(void);

/* These take the lock themselves. */
void dc_resources_before_call(const struct dc_syscall *syscall);
void dc_resources_report(bool as_errors);
void dc_call_profile_add(const struct dc_metered_call *call, long result, int64_t nanoseconds);
void dc_call_profile_render(struct dc_vector *file);

#endif
