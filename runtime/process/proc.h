/* What /proc says of processes and threads. Makes raw syscalls only. */
#ifndef DEFCHECK_PROCESS_PROC_H
#define DEFCHECK_PROCESS_PROC_H

#include "runtime/base/base.h"

/* Calls `visit` for each entry of a folder of numbers, such as /proc/self/fd. 0 or -errno. */
long dc_for_each_number_in(const char *folder, void (*visit)(long number, void *context),
                           void *context);

extern atomic_bool dc_main_thread_has_left;

/* qemu-user lists a thread of its own with the program's. 0 elsewhere. */
extern long dc_emulators_thread;

/* `text` must be zeroed. Returns 0, or the -errno of opening. */
long dc_read_start_of(const char *path, char *text, size_t room);

struct dc_thread_status {
    char state;          /* 'R', 'S', 'Z' and so on */
    unsigned long flags; /* the kernel's PF_ flags */
};

/* `process` is 0 for this one. Returns 0, -ESRCH for a thread that is no more, or another -errno.
 */
long dc_thread_status_read(struct dc_thread_status *status, long process, long id);

/* The calling thread's id as /proc has it, which may be an outer pid namespace's. 0 without /proc.
 */
long dc_thread_id_in_proc(void);

bool dc_has_tracer(void);

#endif
