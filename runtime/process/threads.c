#include "threads.h"

#include "proc.h"

#include "process/arch-registers.h"
#include "runtime/base/signal-mask.h"

#include <elf.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/wait.h>

struct stopping {
    struct dc_stopped_threads *threads;
    long process, spared, failure;
};

/* The status, if the thread stopped rather than ended; or -ESRCH. */
static int await_stop(long id)
{
    int status = 0;
    while (DC_SYSCALL(SYS_wait4, id, &status, __WALL) == -EINTR)
        continue;
    return WIFSTOPPED(status) ? status : -ESRCH;
}

static long signal_in(int status)
{
    bool is_ptrace_event = status >> 16;
    return is_ptrace_event ? 0 : WSTOPSIG(status);
}

/* A main thread that called pthread_exit stays listed, and cannot be traced. */
static bool has_ended(long process, long id)
{
    struct dc_thread_status status;
    return dc_thread_status_read(&status, process, id) != 0 || status.state == 'Z' ||
           status.state == 'X';
}

/* Most calls resume by themselves after a stop. These would fail with EINTR. */
static bool needs_restart(long number)
{
    static const long numbers[] = {
        SYS_epoll_wait, SYS_epoll_pwait,  SYS_epoll_pwait2,   SYS_rt_sigtimedwait, SYS_semop,
        SYS_semtimedop, SYS_io_getevents, SYS_io_uring_enter, SYS_accept,          SYS_accept4,
        SYS_read,       SYS_readv,        SYS_recvfrom,       SYS_recvmsg,         SYS_recvmmsg,
        SYS_write,      SYS_writev,       SYS_sendto,         SYS_sendmsg,
    };
    for (size_t i = 0; i < DC_COUNT(numbers); i++)
        if (numbers[i] == number)
            return true;
    return false;
}

static void stop_thread(long id, void *context)
{
    struct stopping *stopping = context;
    struct dc_stopped_threads *threads = stopping->threads;
    for (size_t i = 0; i < threads->count; i++)
        if (threads->items[i].id == id)
            return;
    if (id == stopping->spared || stopping->failure)
        return;
    long result =
        threads->count < DC_MAX_THREADS ? DC_SYSCALL(SYS_ptrace, PTRACE_SEIZE, id) : -E2BIG;
    if (result != 0) {
        stopping->failure = has_ended(stopping->process, id) ? 0 : result;
        return;
    }
    DC_SYSCALL(SYS_ptrace, PTRACE_INTERRUPT, id);
    int status = await_stop(id);
    if (status < 0)
        return;
    struct dc_stopped_thread *thread = &threads->items[threads->count++];
    *thread = (struct dc_stopped_thread){.id = id, .pending_signal = signal_in(status)};
    DC_SYSCALL(SYS_ptrace, PTRACE_GETREGS, id, NULL, &thread->registers);
    if (!thread->pending_signal && needs_restart(interrupted_call(thread)))
        arrange_restart(thread);
}

long dc_threads_stop(struct dc_stopped_threads *threads, long process, long spared)
{
    char buffer[64];
    struct dc_text folder = DC_TEXT(buffer);
    dc_text_format(&folder, "/proc/%ld/task", process);
    struct stopping stopping = {threads, process, spared, 0};
    threads->count = 0;
    /* A thread that is not stopped yet may start another. */
    for (size_t known = SIZE_MAX; known != threads->count && !stopping.failure;) {
        known = threads->count;
        long result = dc_for_each_number_in(folder.data, stop_thread, &stopping);
        stopping.failure = result ? result : stopping.failure;
    }
    if (stopping.failure)
        dc_threads_resume(threads);
    return stopping.failure;
}

void dc_threads_resume(struct dc_stopped_threads *threads)
{
    while (threads->count) {
        const struct dc_stopped_thread *thread = &threads->items[--threads->count];
        DC_SYSCALL(SYS_ptrace, PTRACE_SETREGS, thread->id, NULL, &thread->registers);
        DC_SYSCALL(SYS_ptrace, PTRACE_DETACH, thread->id, NULL, thread->pending_signal);
    }
}

uintptr_t dc_thread_stack_bottom(const struct dc_stopped_thread *thread)
{
    return stack_bottom(thread);
}

long dc_thread_run(const struct dc_stopped_thread *thread, uintptr_t function, uintptr_t stack_top)
{
    static _Alignas(64) char vector_registers[16384];
    struct iovec saved = {vector_registers, sizeof vector_registers};
    uint64_t mask = 0, blocked = DC_BLOCKABLE_SIGNALS;
    struct dc_stopped_thread calling = *thread;
    arrange_call(&calling, function, stack_top);
    long id = thread->id,
         result = DC_SYSCALL(SYS_ptrace, PTRACE_GETREGSET, id, VECTOR_REGISTER_SET, &saved);
    if (result == 0)
        result = DC_SYSCALL(SYS_ptrace, PTRACE_GETSIGMASK, id, sizeof mask, &mask);
    if (result != 0)
        return result;
    DC_SYSCALL(SYS_ptrace, PTRACE_SETSIGMASK, id, sizeof blocked, &blocked);
    DC_SYSCALL(SYS_ptrace, PTRACE_SETREGS, id, NULL, &calling.registers);
    for (long signal = 0; signal != SIGSTOP;) {
        DC_SYSCALL(SYS_ptrace, PTRACE_CONT, id, NULL, signal);
        int status = await_stop(id);
        if (status < 0)
            return status;
        signal = signal_in(status);
    }
    DC_SYSCALL(SYS_ptrace, PTRACE_SETSIGMASK, id, sizeof mask, &mask);
    return DC_SYSCALL(SYS_ptrace, PTRACE_SETREGSET, id, VECTOR_REGISTER_SET, &saved);
}
