/* Stopping another process's threads with ptrace, unnoticed. Makes raw syscalls only. */
#ifndef DEFCHECK_PROCESS_THREADS_H
#define DEFCHECK_PROCESS_THREADS_H

#include "process/arch.h"
#include "runtime/base/text.h"

#define DC_MAX_THREADS 16384

struct dc_stopped_thread {
    long id;
    long pending_signal;
    dc_traced_registers registers;
};

struct dc_stopped_threads {
    size_t count;
    struct dc_stopped_thread items[DC_MAX_THREADS];
};

/* Stops all but the thread `spared`. Returns 0, or -errno with none left stopped. */
long dc_threads_stop(struct dc_stopped_threads *threads, long process, long spared);
void dc_threads_resume(struct dc_stopped_threads *threads);

/* The lowest address of the thread's stack that may be in use. */
uintptr_t dc_thread_stack_bottom(const struct dc_stopped_thread *thread);

/* Has the thread run `function`, which ends by sending itself SIGSTOP. Returns 0 or -errno. */
long dc_thread_run(const struct dc_stopped_thread *thread, uintptr_t function, uintptr_t stack_top);

#endif
