/*
 * A program that sends a huge buffer in parts offers all the rest of it each time, and to check
 * that would take quadratic time. So bytes that a thread had checked in vain are its debt. Until it
 * has moved as many, only a ration is checked before each call, and what the kernel took beyond
 * that is checked afterwards.
 */
#include "host.h"

#include <sys/socket.h>

/* Room for long ranges that the result does not count, such as control messages. */
#define SLACK (DC_RATION / 4)

enum direction {
    NO_TRANSFER,
    SENDING,
    RECEIVING,
    DIRECTIONS,
};

static _Thread_local size_t debts[DIRECTIONS];

static enum direction direction_of(const struct dc_call *call)
{
    switch (dc_general_call(call->syscall->number)) {
    case SYS_write:
    case SYS_pwrite64:
    case SYS_writev:
    case SYS_pwritev:
    case SYS_pwritev2:
    case SYS_sendto:
    case SYS_sendmsg:
    case SYS_sendmmsg:
    case SYS_vmsplice:
        return SENDING;
    case SYS_read:
    case SYS_pread64:
    case SYS_readv:
    case SYS_preadv:
    case SYS_preadv2:
    case SYS_recvfrom:
    case SYS_recvmsg:
    case SYS_getdents64:
    case SYS_getrandom:
        return RECEIVING;
    default:
        return NO_TRANSFER;
    }
}

/* Whether a call's output may be what this process, or one with the same memory, once sent. */
static bool brings_input(const struct dc_call *call)
{
    switch (dc_general_call(call->syscall->number)) {
    case SYS_recvmmsg:
    case SYS_mq_timedreceive:
    case SYS_msgrcv:
    case SYS_vmsplice:
    case SYS_process_vm_readv:
    case SYS_ptrace:
    case SYS_getxattr:
    case SYS_lgetxattr:
    case SYS_fgetxattr:
        return true;
    case SYS_getdents64:
    case SYS_getrandom:
        return false;
    default:
        return direction_of(call) == RECEIVING;
    }
}

void dc_take_output(struct dc_call *call, uintptr_t address, size_t size)
{
    /* A walk ends where memory does, or each of a million wild elements would cost a probe. */
    char byte = 0;
    if (DC_UNLIKELY(call->had_wild_range) && !dc_backend_read(&byte, address, 1)) {
        call->met_unreadable = true;
        return;
    }
    if (dc_backend_mark_input && brings_input(call))
        dc_backend_mark_input(address, size);
    else
        dc_backend_mark(address, size);
}

void dc_begin_transfer(struct dc_call *call)
{
    if (debts[direction_of(call)])
        call->ration = DC_RATION;
}

size_t dc_take_ration(struct dc_call *call, uintptr_t address, size_t size)
{
    size_t left = call->ration - dc_min(call->long_bytes, call->ration);
    call->long_bytes += dc_min(size, SIZE_MAX - call->long_bytes);
    if (!call->ration)
        return size;
    /* Once the kernel has the bytes, their receiver may be a thread that frees them. */
    if (call->is_second_look)
        return left && dc_backend_exists(address, size) ? dc_min(size, left) : 0;
    return size > left && dc_backend_exists(address, size) ? left : size;
}

static size_t bytes_taken(struct dc_call *call, long result)
{
    if (dc_failed(result))
        return 0;
    if (call->syscall->number != SYS_sendmmsg)
        return (size_t)result;
    const struct mmsghdr *messages = (const struct mmsghdr *)call->shared.arguments[1];
    size_t total = 0;
    for (long i = 0; i < result; i++)
        total += (size_t)dc_host_load(&call->shared, (uintptr_t)&messages[i].msg_len,
                                      sizeof messages[i].msg_len) +
                 (size_t)dc_host_load(&call->shared, (uintptr_t)&messages[i].msg_hdr.msg_controllen,
                                      sizeof messages[i].msg_hdr.msg_controllen);
    return total;
}

void dc_finish_transfer(struct dc_call *call, long result)
{
    enum direction direction = direction_of(call);
    if (direction == NO_TRANSFER || !dc_backend_exists)
        return;
    size_t taken = bytes_taken(call, result), *debt = &debts[direction];
    if (!call->ration) {
        size_t in_vain = call->long_bytes - dc_min(taken, call->long_bytes);
        *debt = in_vain > DC_RATION ? in_vain : 0;
        return;
    }
    *debt -= dc_min(taken, *debt);
    if (taken + SLACK > call->ration) {
        call->ration = taken + SLACK;
        call->is_second_look = true;
        dc_run_phase(call, call->wrapper.pre);
        call->is_second_look = false;
    }
}
